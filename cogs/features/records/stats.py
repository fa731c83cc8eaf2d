"""The tab of `/stats`: one game at a time, with pages for opponents and recent games."""

import asyncio
from itertools import groupby
from operator import itemgetter

import discord
from discord import app_commands

from bot.client import Factorline, Interaction
from bot.features.records.service import Stats
from bot.locales import N_, _, ngettext, pgettext, series
from bot.locales.signs import separator
from bot.matches.game.registry import LADDERS, default_game, game_of
from bot.matches.ratings import PROVISIONAL_GAMES
from bot.matches.rows.results import ComputerLevel, Record, Rivalry
from bot.people.person import mention
from bot.pictures import chart
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.names import mentioned
from cogs.ui.options import described
from cogs.ui.paging import Cutter
from cogs.ui.parts import StatsPart, Tab, TabPart, parts
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Menu, Screen, choices, lines, pager, route, small
from cogs.ui.tabs import show_tab
from cogs.ui.words import level_name, opponents

_RIVALS = 5
_ROOM = 460
"""In pixels, for the list of opponents."""
_LEVEL = "level-"
"""Before a ladder, in a route, it asks for the chart of their level."""
_RECENT = {
    "win": (N_("Won {title} against {opponents}"), N_("Won {title}")),
    "loss": (N_("Lost {title} to {opponents}"), N_("Lost {title}")),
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
        heading += f"{separator()}{rating}"
    streaks = _("Winning streak {streak}, best {best}", streak=record.streak, best=record.best_streak)
    return lines(heading, _tally(record), small(streaks))


def _played(found: Stats) -> dict[str, Record]:
    """By ladder, the most played first."""
    games = {ladder: each.wins + each.losses + each.draws for ladder, each in found.records.items()}
    return {
        ladder: found.records[ladder]
        for ladder in sorted(LADDERS, key=lambda each: -games.get(each, 0))
        if games.get(ladder)
    }


def _rivals(found: Stats, asker: int) -> list[tuple[str, str]]:
    """Lines, each with its heading."""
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
    return [
        *((_("Head to head"), line) for line in people[:_RIVALS]),
        *((_("Against the computer"), line) for line in computers),
    ]


def _under_headings(listed: list[tuple[str, str]]) -> list[Block]:
    return [
        _section(title, [line for _title, line in group]) for title, group in groupby(listed, itemgetter(0))
    ]


async def _pages_of_rivals(interaction: Interaction, found: Stats, asker: int) -> list[list[tuple[str, str]]]:
    listed = _rivals(found, asker)
    people = mentioned([line for _title, line in listed])
    cutter = await Cutter.of(interaction.client, interaction.guild_id, (), people)
    return cutter.pages(listed, _under_headings, _ROOM)


def _recent(found: Stats, user: int) -> list[Block]:
    listed, replays = [], []
    for number, (match, outcome) in enumerate(found.recent, start=1):
        in_full, in_brief = _RECENT[outcome]
        listed.append(
            f"{number}. " + _(in_full, title=match.title, opponents=opponents(match, user, briefly=True))
        )
        if match.log:
            replays.append(Button(f"{number}. " + _(in_brief, title=match.title), route("replay", match.id)))
    return [_section(_("Recent games"), listed), Menu(_("Watch a replay…"), replays) if replays else None]


def _views(found: Stats) -> dict[str, str]:
    """Labels, by their keys. A level has a view of its own only where the game's shows a rating."""
    views = {ladder: LADDERS[ladder] for ladder in _played(found)}
    for ladder in sorted(found.levels, key=lambda each: -len(found.levels[each])):
        if _is_rated(found, ladder):
            views[_LEVEL + ladder] = _("{title} level", title=LADDERS[ladder])
        else:
            views[ladder] = LADDERS[ladder]
    return views


def _is_rated(found: Stats, ladder: str) -> bool:
    return found.ratings_on and ladder in found.records and found.records[ladder].rated_games > 0


async def _view(found: Stats, key: str, *, pictures: bool) -> list[Block]:
    ladder = key.removeprefix(_LEVEL)
    title, record = LADDERS[ladder], _played(found).get(key)
    words = _record(title, record, ratings_on=found.ratings_on) if record else None
    if key == found.charted:
        return [words, await asyncio.to_thread(chart.draw, found.history) if pictures else None]
    if not (levels := found.levels.get(ladder)):
        return [words]
    level = _("{title}: level **{number}**", title=title, number=levels[-1])
    return [
        lines(words, level, small(_("From 1 to 100, and only you see it."))),
        await asyncio.to_thread(chart.draw_levels, levels) if pictures else None,
    ]


def _heading(interaction: Interaction, user: int) -> str:
    return (
        _("### Your stats")
        if user == interaction.user.id
        else _("### Stats for {player}", player=mention(user))
    )


class Records(Cog, TabPart):
    def tab(self, user: int) -> Tab:
        return Tab(1, pgettext("a short tab", "Stats"), route("stats", user, ""))

    @app_commands.command(description=N_("Your record, rating and recent games here, or someone else's"))
    @described(player=N_("Whose (yours unless you choose)"))
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self.show_stats(interaction, (player or interaction.user).id, "")

    @action("stats")
    async def show_stats(self, interaction: Interaction, user: int, ladder: str) -> None:
        found = await self.app.records.stats(actor(interaction), user, ladder)
        blocks = await self._overview(interaction, found, user, ladder)
        if user == interaction.user.id:
            await show_tab(interaction, self, blocks)
        else:
            await replies.show(interaction, Screen(blocks))

    async def _overview(self, interaction: Interaction, found: Stats, user: int, wanted: str) -> list[Block]:
        if not (found.recent or found.levels):
            game = default_game().key
            if user == interaction.user.id:
                return [
                    _("You haven't finished a game here yet. Start one with `/{game} challenge`.", game=game)
                ]
            return [
                _(
                    "{player} hasn't finished a game here yet. Start one with `/{game} challenge`.",
                    player=mention(user),
                    game=game,
                )
            ]
        blocks: list[Block] = [_heading(interaction, user)]
        blocks += [await part.honours(interaction, user) for part in parts(self.bot, StatsPart)]
        if views := _views(found):
            shown = wanted if wanted in views else found.charted or next(iter(views))
            others = [
                Button(label, route("stats", user, key)) for key, label in views.items() if key != shown
            ]
            blocks += await _view(found, shown, pictures=place.abilities(interaction).pictures)
            blocks += choices(_("Another game…"), others, most_buttons=1)
        else:
            # In a server, private games leave nothing but the score against the computer.
            blocks += _under_headings((await _pages_of_rivals(interaction, found, user))[0])
        row = [
            Button(_("Opponents"), route("stats-rivals", user, 0)) if found.rivalries else None,
            Button(_("Recent games"), route("stats-recent", user)) if found.recent else None,
        ]
        return [*blocks, list(filter(None, row))]

    @action("stats-rivals")
    async def rivals(self, interaction: Interaction, user: int, page: int) -> None:
        found = await self.app.records.stats(actor(interaction), user, None)
        every = await _pages_of_rivals(interaction, found, interaction.user.id)
        page = min(page, last := len(every) - 1)
        steps = pager(page, last, lambda to: route("stats-rivals", user, to))
        await _show_detail(interaction, user, _under_headings(every[page]), steps)

    @action("stats-recent")
    async def recent(self, interaction: Interaction, user: int) -> None:
        found = await self.app.records.stats(actor(interaction), user, None)
        await _show_detail(interaction, user, _recent(found, user), [])


async def _show_detail(interaction: Interaction, user: int, blocks: list[Block], steps: list[Button]) -> None:
    row = [*steps, Button(_("Back"), route("stats", user, ""))]
    await replies.show(interaction, Screen([_heading(interaction, user), *blocks, row], None))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Records(bot))
