"""The tab of `/games`: all of a player's matches, wherever they are, and their recent results."""

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.locales import N_, _, either, pgettext
from bot.locales.signs import separator
from bot.matches import inbox
from bot.matches.actions import agreements, finding
from bot.matches.game.registry import GAMES
from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from cogs.match.screens import buttons
from cogs.match.screens.buttons import review_buttons
from cogs.match.screens.endings import result_text
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.paging import Cutter
from cogs.ui.parts import GamesPart, Tab, TabPart, parts
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, choices, lines, pager, route, small
from cogs.ui.tabs import show_tab
from cogs.ui.words import event_name, game_with, soon

_ROOM = 460
"""In pixels, for a list. The rest of a phone is for buttons."""
_ROOM_FOR_RESULTS = 350
_RESULTS_AT_A_GLANCE = 2


def _heading(match: Match, user: int) -> str:
    if match.private:
        return _("Private games")
    needed = finding.needs(match, user) or bool(agreements.awaiting(match, user))
    return _("Your turn") if needed else _("Waiting for others")


def _line(snapshot: Snapshot, user: int) -> str:
    match, timetable = snapshot.match, snapshot.timetable
    detail = _("Not started yet") if match.status is Status.WAITING else _("No clock")
    if timetable and timetable.clock:
        detail = _("Time runs out {when}", when=soon(timetable.deadline))
    elif match.mover and match.mover.level:
        detail = _("The computer is thinking")
    offer = _("An offer waits for your answer") if agreements.awaiting(match, user) else None
    event = f"🏆 {event_name(snapshot.event)}" if snapshot.event else None
    return lines(
        game_with(match, user, briefly=True), small(separator().join(filter(None, (event, offer, detail))))
    )


def _open_games(mine: list[Snapshot | str], user: int) -> list[Block]:
    """A text is something that will bring more games."""
    groups: dict[str, list[str]] = {}
    for each in mine:
        if isinstance(each, str):
            groups.setdefault(_("Tournaments"), []).append(each)
        else:
            groups.setdefault(_heading(each.match, user), []).append(_line(each, user))
    resume = [
        buttons.resume(each.match) for each in mine if isinstance(each, Snapshot) and each.match.private
    ]
    return [
        *(lines(f"### {heading}", *listed) for heading, listed in groups.items()),
        *choices(_("Resume a private game…"), resume, most_buttons=1),
    ]


def _result(match: Match, user: int) -> list[Block]:
    row = [*buttons.rematch_buttons(match, ButtonStyle.secondary), *review_buttons(match)]
    if match.private and match.result and not match.result.cancelled:
        row.append(Button(_("Share"), route("share", match.id)))
    elif match.log:
        row.append(Button(pgettext("watch a finished game again", "Replay"), route("replay", match.id)))
    return [result_text(match, user, soon(match.updated)), row]


def _results(ended: list[Match], user: int) -> list[Block]:
    blocks = [block for match in ended for block in _result(match, user)]
    return [_("### Recent results"), *blocks] if blocks else []


class Games(Cog, TabPart):
    def tab(self, user: int) -> Tab:
        return Tab(0, pgettext("a short tab", "Games"), route("games", 0))

    @app_commands.command(description=N_("All your games, with those that wait for you first"))
    async def games(self, interaction: Interaction) -> None:
        await self.page(interaction, 0)

    @action("games")
    async def page(self, interaction: Interaction, page: int) -> None:
        player, user = actor(interaction), interaction.user.id
        entered = [line for part in parts(self.bot, GamesPart) for line in await part.entered(interaction)]
        mine: list[Snapshot | str] = [*await self.app.matches.open_matches(player), *entered]
        ended = await self.app.inbox.results(player, _RESULTS_AT_A_GLANCE + 1)
        playing = [each.match for each in mine if isinstance(each, Snapshot)]
        cutter = await Cutter.of(self.bot, interaction.guild_id, [*playing, *ended])
        every = cutter.pages(mine, lambda some: _open_games(some, user), _ROOM)
        page = min(page, last := len(every) - 1)
        commands = either(["`/play`", *(f"`/{game} challenge`" for game in GAMES)])
        listed = _open_games(every[page], user) or [
            _("You have no games going. Start one with {commands}.", commands=commands)
        ]
        glance = [] if last else ended[:_RESULTS_AT_A_GLANCE]
        while glance and cutter.height([*listed, *_results(glance, user)]) > _ROOM:
            glance.pop()
        more = [
            Button(
                _("More results") if glance else pgettext("of finished games", "Results"), route("results", 0)
            )
        ]
        waiting = (await self.app.inbox.overview(player)).waiting
        blocks: list[Block] = [
            *listed,
            [buttons.play_my_turns(waiting)] if waiting else None,
            *_results(glance, user),
            [
                *pager(page, last, lambda to: route("games", to)),
                *(more if len(ended) > len(glance) else []),
                buttons.menu(),
            ],
        ]
        await show_tab(interaction, self, blocks)

    @action("results")
    async def results(self, interaction: Interaction, page: int) -> None:
        user, ended = (
            interaction.user.id,
            await self.app.inbox.results(actor(interaction), inbox.RESULTS_KEPT),
        )
        cutter = await Cutter.of(self.bot, interaction.guild_id, ended)
        every = cutter.pages(ended, lambda some: _results(some, user), _ROOM_FOR_RESULTS)
        page = min(page, last := len(every) - 1)
        row = [*pager(page, last, lambda to: route("results", to)), Button(_("Back"), route("games", 0))]
        await replies.show(interaction, Screen([*_results(every[page], user), row], None))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Games(bot))
