"""The one public message of a match, whatever state it is in."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot.clock import HOUR
from bot.locales import _, listing, pgettext
from bot.matches.inbox import may_move
from bot.matches.model import Ending, Match, Status
from bot.matches.remarks import VoteTied, VoteWon
from bot.matches.snapshot import Snapshot
from bot.people.person import mention
from cogs.match.presenter import MatchView
from cogs.match.screens import ballots, levels, offers
from cogs.match.screens.buttons import rematch_buttons, review_buttons
from cogs.match.screens.endings import ending, rating_changes, remarked
from cogs.match.screens.invitation import invitation_screen, terms
from cogs.match.screens.planned import orders_obeyed, planned_replies
from cogs.ui.place import Abilities, permission_name
from cogs.ui.screen import GREY, Block, Button, Row, Screen, Style, lines, route, rows, small
from cogs.ui.words import event_note, name, on, soon


@dataclass(frozen=True, slots=True)
class Reader:
    """Whom a private copy of a board is for."""

    user: int
    arrival: str | None = None
    """In **Play my turns**: which game they have come to."""


def match_screen(
    snapshot: Snapshot,
    abilities: Abilities,
    style: Style | None = None,
    seat: int | None = None,
    reader: Reader | None = None,
) -> Screen:
    """For everyone, in the match's own style. For a private copy, give the reader and their style and seat.

    A phone opens a message at its foot. So all that a player must know is under the board, in few enough
    lines that the board shows too. What is above the board is only to look up.
    """
    match = snapshot.match
    wanted = style or Style(match.options.style)
    if match.status is Status.WAITING:
        return invitation_screen(match, _guest_note(snapshot) or _no_reminders(abilities))
    if match.play is None or match.is_damaged:
        return Screen([f"**{match.title}** · {ending(match)}"], GREY)
    if match.wants_thread and not match.thread_is_late:
        return thread_pointer(match, None)
    view = MatchView(match, wanted.possible(pictures=abilities.pictures), seat, match.last_position)
    conceal = view.conceals(snapshot)
    # A game that was cut short has no squares within reach.
    unmarked = conceal or (match.result is not None and match.state.outcome is None)
    notes = filter(None, [event_note(snapshot.event), *levels.played_at(match, seat), *terms(match)])
    heading = lines(f"### {match.title}", small(" · ".join(notes)), view.players())
    if match.result:
        last_vote = remarked(match) if match.result.reason is Ending.PLAYED_OUT else None
        text = lines(
            view.story(conceal=conceal) if match.log else None,
            planned_replies(view, match),
            last_vote,
            ending(match, view.style),
            view.progress(),
            rating_changes(match),
            levels.how_it_moved(match, seat),
        )
        return Screen([heading, view.board(conceal=unmarked), text, *_afterwards(match, view, seat)])
    return Screen([heading, *_in_play(snapshot, view, reader, _warnings(snapshot, abilities, wanted))])


def _in_play(snapshot: Snapshot, view: MatchView, reader: Reader | None, warnings: str) -> list[Block]:
    match, conceal = snapshot.match, view.conceals(snapshot)
    arrival = reader.arrival if reader else None
    last_turn = view.last_turn(conceal=conceal) if arrival else None
    # Someone who is not to move has room to answer an offer in place.
    answers = offers.answers(match, reader.user) if reader and not may_move(match, reader.user) else []
    on_offer = None if answers else offers.summary(match)
    is_past = isinstance(match.remark, VoteWon | VoteTied)
    above = lines(
        None if last_turn else view.story(conceal=conceal),
        orders_obeyed(view, match),
        remarked(match) if is_past else None,
        on_offer if arrival else None,
    )
    news = lines(
        None if is_past else remarked(match), planned_replies(view, match), None if arrival else on_offer
    )
    is_crowded = bool(news or arrival or match.ballot)
    call, controls = _turn(view, match, reader, conceal=conceal, is_crowded=is_crowded)
    now = lines(
        view.progress(),
        news,
        f"{arrival} {call}" if arrival else call,
        small(last_turn and _("Last move: {move}", move=last_turn)),
        small(ballots.progress(match)),
        small(_clock(snapshot)),
        warnings,
    )
    board = view.board_in_play(match.step, conceal=conceal)
    footer = _footer(snapshot, view, reader, has_answers=bool(answers))
    return [above, board, now, *controls, *answers, *rows(footer, 5)]


def _warnings(snapshot: Snapshot, abilities: Abilities, wanted: Style) -> str:
    warnings = (
        _("Discord is slow to open a thread. Play here, and I'll move the game when it has.")
        if snapshot.match.wants_thread
        else None,
        _no_picture(abilities) if wanted is Style.PICTURE else None,
        _guest_note(snapshot) or _no_reminders(abilities),
    )
    return lines(*map(small, warnings))


def thread_pointer(match: Match, thread: int | None) -> Screen:
    where = _("Playing in {thread}.", thread=f"<#{thread}>") if thread else _("Opening a thread…")
    return Screen([f"**{match.title}** · {listing(name(match, seat) for seat in match.seats)}\n{where}"])


def _turn(
    view: MatchView, match: Match, reader: Reader | None, *, conceal: bool, is_crowded: bool
) -> tuple[str, list[Block]]:
    seat = match.state.to_move
    badge, mover, who = view.badge(seat), match.seats[seat], name(match, seat)
    if mover.level:
        return f"{badge} " + _("**{player} is thinking…**", player=who), []
    if reader and not may_move(match, reader.user):
        return f"{badge} " + _("Waiting for {player}.", player=who), []
    prompt, controls = view.controls(match.step, conceal=conceal)
    if match.ballot:
        call = _("**{team}, vote for your move.**", team=who)
    elif reader and reader.arrival:
        call = _("**Your turn.**")
    elif mover.team and mover.people:
        call = _("**{team} (captain {captain}), your turn.**", team=who, captain=mention(mover.people[0]))
    else:
        call = _("**{player}, your turn.**", player=who)
    return f"{badge} {call}" if is_crowded and view.is_routine() else f"{badge} {call} {prompt}", controls


def _clock(snapshot: Snapshot) -> str | None:
    timetable = snapshot.timetable
    if timetable is None or timetable.clock is None:
        return None
    if (ballot := snapshot.match.ballot) and ballot.closes and ballot.closes < timetable.deadline:
        # The vote's own countdown is the one that matters.
        return None
    if timetable.clock < HOUR:
        return _("⏳ Time runs out {when}.", when=soon(timetable.deadline))
    deadline = _("⏳ Move by {when}.", when=on(timetable.deadline))
    return f"{deadline} " + _("Their clock is paused while they're away.") if snapshot.is_paused else deadline


def _no_picture(abilities: Abilities) -> str | None:
    if not abilities.attach:
        return _("For a picture of the board, I need the Attach Files permission here.")
    return _("Discord isn't taking my pictures here just now.") if abilities.uploads_refused else None


def _no_reminders(abilities: Abilities) -> str | None:
    if abilities.invite:
        return _(
            "I can't send reminders here, as only my commands were added to this server. "
            "A manager can [add the bot too]({link}).",
            link=f"<{abilities.invite}>",
        )
    if missing := abilities.cannot_post_without:
        return _(
            "To send reminders, I need the {permission} permission here.", permission=permission_name(missing)
        )
    return None


def _footer(snapshot: Snapshot, view: MatchView, reader: Reader | None, *, has_answers: bool) -> Row:
    match, mover = snapshot.match, snapshot.match.mover
    thinking = mover is not None and mover.level is not None
    row = [] if thinking else view.extras()
    if match.proposals and not has_answers:
        row.append(offers.see_offers(match))
    if match.is_solo and match.kind.coach and not thinking:
        row.append(Button(_("Hint"), route("hint", match.id, match.version, 0), emoji="💡"))
    if match.ballot and (reader is None or reader.user == match.host):
        row.append(Button(_("Close vote"), route("count", match.id, match.version)))
    if waiting := match.open_requests:
        row.append(Button(_("Requests ({count})", count=len(waiting)), route("requests", match.id)))
    if view.style is Style.WORDS:
        row.append(Button(_("Whole board"), route("in-words", match.id)))
    elif any(player.style == Style.WORDS for player in snapshot.movers.values()):
        row.append(Button(_("Board in words"), route("in-words", match.id)))
    return [*row, Button(_("More…"), route("more", match.id))]


def _afterwards(match: Match, view: MatchView, seat: int | None) -> list[Block]:
    rematch = Button(_("Rematch"), route("rematch", match.id), ButtonStyle.primary)
    replay = Button(pgettext("watch a finished game again", "Replay"), route("replay", match.id))
    looking_back = [*([replay] if match.log else []), *review_buttons(match), *view.extras()]
    if match.result and match.result.refit:
        # A phone has room for two rows, and a private game adds its own buttons to the second.
        return [levels.around(rematch, match, seat), levels.offer_of_practice(match) or looking_back]
    return [[*rematch_buttons(match), *looking_back]]


def _guest_note(snapshot: Snapshot) -> str | None:
    """About reminders, in a chat that the bot is not in."""
    match = snapshot.match
    if match.visit is None:
        return None
    if snapshot.out_of_earshot:
        return _(
            "🔕 I can't remind {player}: my DMs don't get through. Give them a nudge! "
            "Nobody loses on time without a warning.",
            player=listing(map(mention, snapshot.out_of_earshot)),
        )
    if all(seat.moved or seat.level for seat in match.seats):
        return None
    return _("I'm only a guest in this chat, so reminders come by DM, if I can reach you.")
