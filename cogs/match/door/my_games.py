"""`/games`: all of a player's matches, wherever they are, and their recent results."""

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.locales import N_, _, either, pgettext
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
from cogs.ui.parts import GamesPart, parts
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, choices, lines, pager, route, small
from cogs.ui.words import event_name, game_with, soon

_PAGE = 10
_RESULTS_AT_A_GLANCE = 2
_RESULTS_PAGE = 5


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
    return lines(game_with(match, user), small(" · ".join(filter(None, (event, offer, detail)))))


def _open_games(mine: list[Snapshot], user: int) -> list[Block]:
    groups: dict[str, list[str]] = {}
    for each in mine:
        groups.setdefault(_heading(each.match, user), []).append(_line(each, user))
    resume = [buttons.resume(each.match) for each in mine if each.match.private]
    return [
        *(lines(f"### {heading}", *listed) for heading, listed in groups.items()),
        *choices(_("Resume a private game…"), resume, most_buttons=1),
    ]


def _result(match: Match, user: int) -> list[Block]:
    row = [] if match.tournament else [Button(_("Rematch"), route("rematch", match.id), ButtonStyle.primary)]
    row += review_buttons(match)
    if match.private and match.result and not match.result.cancelled:
        row.append(Button(_("Share"), route("share", match.id)))
    elif match.log:
        row.append(Button(pgettext("watch a finished game again", "Replay"), route("replay", match.id)))
    return [result_text(match, user, soon(match.updated)), row]


def _results(ended: list[Match], user: int) -> list[Block]:
    blocks = [block for match in ended for block in _result(match, user)]
    return [_("### Recent results"), *blocks] if blocks else []


class Games(Cog):
    @app_commands.command(description=N_("All your games, with those that wait for you first"))
    async def games(self, interaction: Interaction) -> None:
        await self.page(interaction, 0)

    @action("games")
    async def page(self, interaction: Interaction, page: int) -> None:
        player = actor(interaction)
        mine = await self.app.matches.open_matches(player)
        last = max(len(mine) - 1, 0) // _PAGE
        page = min(page, last)
        ended = await self.app.inbox.results(player, _RESULTS_AT_A_GLANCE + 1) if page == 0 else []
        waiting = (await self.app.inbox.overview(player)).waiting
        commands = either(["`/play`", *(f"`/{game} challenge`" for game in GAMES)])
        more = [Button(_("More results"), route("results", 0))] if len(ended) > _RESULTS_AT_A_GLANCE else []
        entered = [line for part in parts(self.bot, GamesPart) for line in await part.entered(interaction)]
        blocks: list[Block] = [
            [buttons.play_my_turns(waiting)] if waiting else None,
            lines(*entered) if page == 0 else None,
            None
            if mine or entered
            else _("You have no games going. Start one with {commands}.", commands=commands),
            *_open_games(mine[page * _PAGE : (page + 1) * _PAGE], player.user),
            pager(page, last, lambda to: route("games", to)),
            *_results(ended[:_RESULTS_AT_A_GLANCE], player.user),
            [*more, buttons.menu()],
        ]
        await replies.show(interaction, Screen(blocks))

    @action("results")
    async def results(self, interaction: Interaction, page: int) -> None:
        ended = await self.app.inbox.results(actor(interaction), inbox.RESULTS_KEPT)
        last = max(len(ended) - 1, 0) // _RESULTS_PAGE
        page = min(page, last)
        listed = _results(ended[page * _RESULTS_PAGE : (page + 1) * _RESULTS_PAGE], interaction.user.id)
        steps = pager(page, last, lambda to: route("results", to))
        await replies.show(interaction, Screen([*listed, [*steps, Button(_("My games"), route("games", 0))]]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Games(bot))
