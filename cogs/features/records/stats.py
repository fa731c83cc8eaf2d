"""`/stats`."""

import asyncio

import discord
from discord import app_commands

from bot.client import Factorline, Interaction
from bot.features.records.service import Stats
from bot.locales import N_, _, ngettext, series
from bot.matches.game.registry import LADDERS, default_game, game_of
from bot.matches.ratings import PROVISIONAL_GAMES
from bot.matches.rows.results import ComputerLevel, Record, Rivalry
from bot.people.person import mention
from bot.pictures import chart
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import described
from cogs.ui.parts import StatsPart, parts
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Menu, Screen, choices, lines, route, small
from cogs.ui.words import level_name, opponents

_RIVALS = 5
_LEVEL = "level-"
"""Before a ladder, in a route, it asks for the chart of their level."""
_RECENT = {
    "win": (N_("Won {title} with {opponents}"), N_("Won {title}")),
    "loss": (N_("Lost {title} with {opponents}"), N_("Lost {title}")),
    "draw": (N_("Drew {title} with {opponents}"), N_("Drew {title}")),
}
"""For the list, and for the menu, which can't name anyone."""


def _tally(counts: Record | Rivalry) -> str:
    won = ngettext("{count} won", "{count} won", counts.wins)
    lost = ngettext("{count} lost", "{count} lost", counts.losses)
    drawn = ngettext("{count} drawn", "{count} drawn", counts.draws)
    return series([won, lost, drawn] if counts.draws else [won, lost])


def _section(title: str, items: list[str]) -> str | None:
    return lines(f"**{title}**", *items) if items else None


def _record(title: str, record: Record, *, ratings_on: bool) -> str:
    heading = f"**{title}**"
    if record.rated_games and ratings_on:
        rating = _("rating **{rating}**", rating=record.rating)
        if record.rated_games < PROVISIONAL_GAMES:
            rating = _("rating **{rating}** (provisional)", rating=record.rating)
        heading += f" · {rating}"
    streaks = _("Winning streak {streak}, best {best}", streak=record.streak, best=record.best_streak)
    return lines(heading, _tally(record), small(streaks))


def _records(found: Stats) -> list[str]:
    played = ((title, found.records.get(ladder)) for ladder, title in LADDERS.items())
    return [
        _record(title, record, ratings_on=found.ratings_on)
        for title, record in played
        if record and record.wins + record.losses + record.draws
    ]


def _rivals(found: Stats, asker: int) -> list[Block]:
    people = [
        _("Against {player}: {tally}", player=mention(each.opponent), tally=_tally(each))
        for each in sorted(found.rivalries, key=lambda each: each.opponent != asker)
        if not isinstance(each.opponent, ComputerLevel)
    ]
    met = {each.opponent: each for each in found.rivalries}
    computers = [
        _(
            "{game}, {level}: {tally}",
            game=title,
            level=level_name(game_of(ladder), level),
            tally=_tally(met[ComputerLevel(ladder, level)]),
        )
        for ladder, title in LADDERS.items()
        if (computer := game_of(ladder).computer)
        for level in computer.level_names
        if ComputerLevel(ladder, level) in met
    ]
    return [_section(_("Head to head"), people[:_RIVALS]), _section(_("Against the computer"), computers)]


def _recent(found: Stats, user: int) -> list[Block]:
    listed, replays = [], []
    for number, (match, outcome) in enumerate(found.recent, start=1):
        in_full, in_brief = _RECENT[outcome]
        listed.append(f"{number}. " + _(in_full, title=match.title, opponents=opponents(match, user)))
        if match.log:
            replays.append(Button(f"{number}. " + _(in_brief, title=match.title), route("replay", match.id)))
    return [_section(_("Recent games"), listed), Menu(_("Watch a replay…"), replays) if replays else None]


def _levels(found: Stats) -> str | None:
    played = [
        _("{title}: level **{number}**", title=LADDERS[ladder], number=history[-1])
        for ladder, history in found.levels.items()
    ]
    scale = _("From 1 to 100, and only you see it.")
    return lines(*played, small(scale)) if played else None


async def _chart(found: Stats, wanted: str, user: int) -> list[Block]:
    """One at a time: a rating, or else the level in the game that they play most."""
    rated = [ladder for ladder, record in found.records.items() if record.rated_games and found.charted]
    fitted = sorted(found.levels, key=lambda ladder: len(found.levels[ladder]), reverse=True)
    charts = {ladder: _("{title} chart", title=LADDERS[ladder]) for ladder in rated}
    charts |= {_LEVEL + ladder: _("{title} level", title=LADDERS[ladder]) for ladder in fitted}
    if not charts:
        return []
    shown = wanted if wanted in charts else found.charted or next(iter(charts))
    ladder = shown.removeprefix(_LEVEL)
    if shown == ladder:
        heading = _("**{title} rating, game by game**", title=LADDERS[ladder])
        picture = await asyncio.to_thread(chart.draw, found.history)
    else:
        heading = _("**{title} level, game by game**", title=LADDERS[ladder])
        picture = await asyncio.to_thread(chart.draw_levels, found.levels[ladder])
    others = [Button(label, route("stats", user, key)) for key, label in charts.items() if key != shown]
    return [heading, picture, *choices(_("Another chart…"), others, most_buttons=2)]


class Records(Cog):
    @app_commands.command(description=N_("Your record, rating and recent games here, or someone else's"))
    @described(player=N_("Whose (yours unless you choose)"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self.show_stats(interaction, (player or interaction.user).id, "")

    @action("stats")
    async def show_stats(self, interaction: Interaction, user: int, ladder: str) -> None:
        found = await self.app.records.stats(actor(interaction), user, ladder)
        if not (found.recent or found.levels):
            nothing = _(
                "{player} hasn't finished a game here yet. Start one with `/{game} challenge`.",
                player=mention(user),
                game=default_game().key,
            )
            await replies.show(interaction, Screen([nothing]))
            return
        blocks: list[Block] = [
            lines(_("### Stats for {player}", player=mention(user)), *_records(found), _levels(found))
        ]
        blocks += [await part.honours(interaction, user) for part in parts(self.bot, StatsPart)]
        if place.abilities(interaction).pictures:
            blocks += await _chart(found, ladder, user)
        blocks += [*_rivals(found, interaction.user.id), *_recent(found, user)]
        await replies.show(interaction, Screen(blocks))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Records(bot))
