"""`/stats` and `/leaderboard`."""

import asyncio

import discord
from discord import app_commands

from bot.client import Factorline, Interaction
from bot.games import LADDERS, STRONGEST
from bot.pictures import chart
from bot.records import stats
from bot.records.ratings import PROVISIONAL_GAMES
from bot.records.stats import Stats
from bot.store.results import Record, Rivalry, Standing
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import described
from cogs.ui.screen import Block, Button, Menu, Screen, pager, render, route
from cogs.ui.words import opponents, person
from rules.computer.lineoffour import LEVELS

_PAGE = 10
_RIVALS = 5
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_OUTCOMES = {"win": "Won", "loss": "Lost", "draw": "Drew"}


def _tally(counts: Record | Rivalry) -> str:
    return f"{counts.wins} won, {counts.losses} lost" + (f", {counts.draws} drawn" if counts.draws else "")


def _section(title: str, lines: list[str]) -> str | None:
    return "\n".join([f"**{title}**", *lines]) if lines else None


def _records(found: Stats) -> str:
    lines = []
    for ladder, title in LADDERS.items():
        record = found.records.get(ladder)
        if record and record.wins + record.losses + record.draws:
            provisional = " (provisional)" if record.rated_games < PROVISIONAL_GAMES else ""
            rating = (
                f" · rating **{record.rating}**{provisional}"
                if record.rated_games and found.ratings_on
                else ""
            )
            streaks = f"Winning streak {record.streak}, best {record.best_streak}"
            lines.append(f"**{title}**{rating}\n{_tally(record)}\n-# {streaks}")
    return "\n".join(lines)


def _rivals(found: Stats, asker: int) -> list[Block]:
    people = sorted(
        (each for each in found.rivalries if not each.computer), key=lambda each: each.opponent != asker
    )
    by_level = {tuple(each.computer.split()): each for each in found.rivalries if each.computer}
    computers = [
        f"{title}, {level}: {_tally(by_level[ladder, level])}"
        for ladder, title in LADDERS.items()
        for level in (*LEVELS, STRONGEST)
        if (ladder, level) in by_level
    ]
    head_to_head = [f"Against {person(each.opponent)}: {_tally(each)}" for each in people[:_RIVALS]]
    return [_section("Head to head", head_to_head), _section("Against the computer", computers)]


def _recent(found: Stats, user: int) -> list[Block]:
    lines, replays = [], []
    for number, (match, outcome) in enumerate(found.recent, start=1):
        lines.append(f"{number}. {_OUTCOMES[outcome]} {match.title} with {opponents(match, user)}")
        if match.log:
            replays.append(Button(f"{number}. {_OUTCOMES[outcome]} {match.title}", route("replay", match.id)))
    return [_section("Recent games", lines), Menu("Watch a replay…", replays) if replays else None]


def _standing(standing: Standing, asker: int) -> str:
    established = standing.rated_games >= PROVISIONAL_GAMES
    rank = _MEDALS[standing.place] if standing.place in _MEDALS and established else f"**{standing.place}.**"
    rating = f"**{standing.rating}**" if established else f"{standing.rating} 🌱"
    return f"{rank} {person(standing.user)} · {rating}{' ← you' * (standing.user == asker)}"


def _leaderboard(ladder: str, ranking: list[Standing], page: int, asker: int) -> Screen:
    last = max(0, len(ranking) - 1) // _PAGE
    page = min(page, last)
    shown = ranking[page * _PAGE : (page + 1) * _PAGE]
    lines = [_standing(standing, asker) for standing in shown] or ["Nobody has played a rated game here yet."]
    mine = next((standing for standing in ranking if standing.user == asker), None)
    if mine is None:
        lines.append(
            f"-# {person(asker)} isn't on this list. A rated game gets you on, unless `/settings` says no."
        )
    elif mine not in shown:
        lines += ["…", _standing(mine, asker)]
    heading = f"### {LADDERS[ladder]} leaderboard" + (f"\n-# Page {page + 1} of {last + 1}" if last else "")
    if any("🌱" in line for line in lines):
        heading += f"\n-# 🌱 provisional: under {PROVISIONAL_GAMES} games"
    others = [
        Button(title, route("ranking", other, 0)) for other, title in LADDERS.items() if other != ladder
    ]
    return Screen(
        [heading, "\n".join(lines), pager(page, last, lambda to: route("ranking", ladder, to)), others]
    )


class Records(Cog):
    @app_commands.command(description="Your record, rating and recent games here, or someone else's")
    @described(player="Whose (yours unless you choose)")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self.show_stats(interaction, (player or interaction.user).id, "")

    @action("stats")
    async def show_stats(self, interaction: Interaction, user: int, ladder: str) -> None:
        guild, asker = interaction.guild_id or 0, interaction.user.id
        found = await self.app.scan(lambda tx: stats.gather(tx, guild, user, asker, ladder))
        if not found.recent:
            nothing = (
                f"{person(user)} hasn't finished a game here yet. Start one with `/lineoffour challenge`."
            )
            await replies.show(interaction, Screen([nothing]))
            return
        blocks: list[Block] = [f"### Stats for {person(user)}\n{_records(found)}"]
        if found.charted and place.abilities(interaction).attach:
            rated = [
                name for name, record in found.records.items() if record.rated_games and name != found.charted
            ]
            blocks += [
                f"**{LADDERS[found.charted]} rating, game by game**",
                await asyncio.to_thread(chart.draw, found.history),
                [Button(f"{LADDERS[name]} chart", route("stats", user, name)) for name in rated],
            ]
        await replies.show(interaction, Screen([*blocks, *_rivals(found, asker), *_recent(found, user)]))

    @app_commands.command(description="This server's ranking")
    @described(game=("Which game (the most played here unless you choose)", LADDERS))
    async def leaderboard(self, interaction: Interaction, game: str | None = None) -> None:
        await interaction.response.send_message(**render(await self._ranking(interaction, game, 0)))

    @action("ranking")
    async def page(self, interaction: Interaction, ladder: str, page: int) -> None:
        """Paging is private, so each reader sees their own place."""
        await replies.show(interaction, await self._ranking(interaction, ladder, page))

    async def _ranking(self, interaction: Interaction, ladder: str | None, page: int) -> Screen:
        guild = place.require_server(interaction, "A leaderboard shows")
        shown, ranking = await self.app.scan(lambda tx: stats.leaderboard(tx, guild, ladder))
        return _leaderboard(shown, ranking, page, interaction.user.id)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Records(bot))
