"""What a desk shows. The board and its controls are the public board's own, in the viewer's style."""

from dataclasses import replace

from discord import ButtonStyle
from msgspec import structs

from bot.client import Interaction
from bot.locales import _, listing, ngettext
from bot.locales.signs import separator
from bot.matches import inbox
from bot.matches.actions import voting
from bot.matches.inbox import NextTurn
from bot.matches.model import Match, Status
from bot.matches.snapshot import Snapshot
from bot.pictures import Picture
from cogs.match.screens import buttons
from cogs.match.screens.board import Reader, match_screen
from cogs.match.screens.desk_address import DeskAddress, Verb
from cogs.ui import place
from cogs.ui.screen import (
    GREEN,
    MOST_COMPONENTS,
    Block,
    Button,
    Grid,
    Row,
    Screen,
    by_need,
    components,
    lines,
    route,
    small,
)
from cogs.ui.words import game_with, link, name, when

_BUTTONS_IN_A_ROW = 5


async def own_board(
    interaction: Interaction, seen: Snapshot, note: str | None = None, arrival: str | None = None
) -> Screen:
    """The match's board as this user likes it, without the controls that are for other people."""
    user = interaction.user.id
    match = voting.as_seen_by(seen.match, user)
    style, seat = await place.own_style(interaction, match), place.own_seat(interaction, match)
    mine = structs.replace(match, wants_thread=match.wants_thread and match.status is Status.WAITING)
    # What the bot may not post in this channel has no bearing on a private message.
    abilities = replace(place.abilities(interaction), cannot_post_without=None, invite=None)
    screen = match_screen(replace(seen, match=mine), abilities, style, seat, Reader(user, note, arrival))
    return replace(screen, blocks=[block for block in screen.blocks if block])


def arrival(match: Match, user: int, *, after_a_move: bool) -> str:
    """One board takes another's place, so each says whose it is."""
    first, *others = (name(match, seat) for seat in match.playing if seat != match.seat_of(user))
    more = [ngettext("{count} more", "{count} more", len(others))] if others else []
    against = listing([first, *more])
    if after_a_move:
        return _("✅ Done. Next: **{opponents}**.", opponents=against)
    return _("Against **{opponents}**.", opponents=against)


def is_thinking(match: Match) -> bool:
    return match.mover is not None and match.mover.level is not None


def private_game(view: Screen, match: Match) -> Screen:
    desk = DeskAddress(match.id)
    own = [_refresh(desk)] if is_thinking(match) else []
    if match.result and not match.result.cancelled:
        own.append(Button(_("Share"), route("share", match.id)))
    own.append(Button(_("Menu"), desk.route(Verb.LEAVE)))
    # Under the row of Easier and Harder, there is room for only one more.
    if match.result and match.result.refit and isinstance(last := view.blocks[-1], list):
        view, own = replace(view, blocks=view.blocks[:-1]), [*last, *own]
    return _framed(view, head_start(match), own)


def head_start(match: Match) -> str | None:
    taken_over = _("Played on from move {number} of another game.", number=match.head_start)
    return small(taken_over) if match.head_start else None


def waiting_turn(view: Screen, match: Match, step: NextTurn) -> Screen:
    desk = DeskAddress(match.id, step.skipped_to)
    count = ngettext("{count} game waits for you", "{count} games wait for you", step.waiting)
    where = [count] if step.waiting else []
    where += [] if match.has_no_board else [link(match, _("Public board"))]
    own = [_refresh(desk)] if is_thinking(match) else []
    own.append(Button(_("Skip"), desk.route(Verb.SKIP)))
    return _framed(view, small(separator().join(where)), own)


def between_games(result: str, following: Match, step: NextTurn) -> Screen:
    """A full board has no room for another game's result."""
    onward = DeskAddress(following.id, step.skipped_to).route(Verb.SHOW)
    return Screen([result, [Button(_("Next game"), onward, ButtonStyle.primary)]], GREEN)


def all_done(step: NextTurn, user: int, note: str | None) -> Screen:
    heading = _("### That's all for now") if step.skipped else _("### You're all caught up")
    skipped = ngettext("You skipped {count} game.", "You skipped {count} games.", step.skipped)
    row = [buttons.play_my_turns(step.skipped)] if step.skipped else []
    row += [Button(_("My games"), route("games", 0)), buttons.menu()]
    text = lines(heading, skipped if step.skipped else None, _next_deadline(step.next_due, user))
    return Screen([note, text, row], GREEN)


def _next_deadline(seen: Snapshot | None, user: int) -> str:
    if seen is None or seen.timetable is None:
        return _("No clock is running in your games.")
    due, game = when(seen.timetable.deadline), game_with(seen.match, user)
    if inbox.may_move(seen.match, user):
        return _("⏳ Your next deadline is {when}, in {game}.", when=due, game=game)
    return _(
        "No clock is running for you. The next deadline is theirs: {when}, in {game}.", when=due, game=game
    )


def panel_on_desk(panel: Screen, desk: DeskAddress, view: Screen | None) -> Screen:
    """A hand, a hint or a menu that takes the desk's place. The board of `view` stays if both fit."""
    board = [] if view is None or _boards(panel) else _boards(view)
    if board and view and view.spare:
        panel = replace(panel, spare=[*panel.spare, *board])
    back = Button(_("Back to the board"), desk.route(Verb.SHOW))
    *others, last = filter(None, panel.blocks)
    apart: list[Block] = [*board, *others, last, [back]]
    is_cramped = components(apart) > MOST_COMPONENTS
    if isinstance(last, list) and len(last) < (_BUTTONS_IN_A_ROW if is_cramped else 2):
        return replace(panel, blocks=[*board, *others, [*last, back]])
    return replace(panel, blocks=apart)


def _refresh(desk: DeskAddress) -> Button:
    """For when a restart has cost the message its update."""
    return Button(_("Refresh"), desk.route(Verb.SHOW))


def _boards(screen: Screen) -> list[Picture | Grid]:
    return [block for block in screen.blocks if isinstance(block, Picture | Grid)]


def _framed(view: Screen, heading: str | None, own: list[Button]) -> Screen:
    first, *rest = view.blocks
    blocks = [lines(heading, first), *rest] if type(first) is str else [heading, first, *rest]
    footer = next((block for block in blocks if isinstance(block, list) and _has_more(block)), None)
    if footer and len(footer) + len(own) <= _BUTTONS_IN_A_ROW:
        blocks = [[*footer, *own] if block is footer else block for block in blocks]
    else:
        blocks.append(own)
    return replace(view, blocks=blocks, spare=[*view.spare, *by_need(heading)] if view.spare else ())


def _has_more(row: Row) -> bool:
    return any(button.route.startswith(route("more", "")) for button in row)
