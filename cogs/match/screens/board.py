"""The one public message of a match, whatever state it is in."""

from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.clock import HOUR
from bot.locales import _, listing, pgettext
from bot.locales.signs import separator
from bot.matches.inbox import may_move
from bot.matches.model import Ending, Match, Status
from bot.matches.snapshot import Snapshot
from bot.people.person import mention
from cogs.match.presenter import MatchView, cancel_button
from cogs.match.screens import ballots, levels, offers
from cogs.match.screens.buttons import rematch_buttons, review_buttons
from cogs.match.screens.endings import ending, rating_changes, remarked
from cogs.match.screens.invitation import invitation_screen, terms
from cogs.match.screens.planned import orders_obeyed, planned_replies
from cogs.ui.place import Abilities, permission_name
from cogs.ui.screen import GREY, Block, Button, Row, Screen, Style, by_need, lines, route, rows, small
from cogs.ui.words import event_note, link, name, on, soon


@dataclass(frozen=True, slots=True)
class Reader:
    """Whom a private copy of a board is for."""

    user: int
    note: str | None = None
    """What came of their last tap."""
    arrival: str | None = None
    """In **Play my turns**: which game they have come to."""


def match_screen(
    snapshot: Snapshot,
    abilities: Abilities,
    style: Style | None = None,
    seat: int | None = None,
    reader: Reader | None = None,
) -> Screen:
    """For everyone, in the match's own style. For a private copy, give the reader, their style and seat."""
    match, note = snapshot.match, reader.note if reader else None
    wanted = style or Style(match.options.style)
    if match.status is Status.WAITING:
        invitation = invitation_screen(match, _guest_note(snapshot) or _no_reminders(abilities))
        return replace(invitation, blocks=[note, *invitation.blocks])
    if match.play is None or match.is_damaged:
        return Screen([note, f"**{match.title}**{separator()}{ending(match)}"], GREY)
    if match.wants_thread and not match.thread_is_late:
        return thread_pointer(match, None)
    view = MatchView(match, wanted.possible(pictures=abilities.pictures), seat, match.last_position)
    if match.result:
        return _finished(snapshot, view, seat, note)
    return _in_play(snapshot, view, seat, reader, _warnings(snapshot, abilities, wanted))


def details(snapshot: Snapshot, view: MatchView, seat: int | None) -> str:
    """For **More…**: what a full board in play has no room for."""
    return lines(
        f"**{link(snapshot.match, snapshot.match.title)}**",
        small(separator().join(_terms(snapshot, seat))),
        view.players(),
        small(lines(*view.earlier(), view.story(conceal=view.conceals(snapshot)))),
        view.progress(),
        small(_clock(snapshot)),
        small(_guest_note(snapshot)),
    )


def _terms(snapshot: Snapshot, seat: int | None) -> list[str]:
    match = snapshot.match
    return list(filter(None, [event_note(snapshot.event), *levels.played_at(match, seat), *terms(match)]))


def _title(snapshot: Snapshot, seat: int | None) -> str | None:
    return small(separator().join([f"**{snapshot.match.title}**", *_terms(snapshot, seat)]))


def _finished(snapshot: Snapshot, view: MatchView, seat: int | None, note: str | None) -> Screen:
    match, conceal = snapshot.match, view.conceals(snapshot)
    assert match.result is not None
    title, line_up = _title(snapshot, seat), small(view.line_up())
    story = small(view.story(conceal=conceal)) if match.log else None
    planned, progress, ratings = planned_replies(view, match), view.progress(), rating_changes(match)
    last_vote = remarked(match) if match.result.reason is Ending.PLAYED_OUT else None
    result = lines(ending(match, view.style), progress, ratings, levels.how_it_moved(match, seat))
    # A game that was cut short has no squares within reach.
    board = view.board(conceal=conceal or match.state.outcome is None)
    text = lines(note, story, planned, last_vote, result)
    return view.screen(
        [lines(title, line_up), board, text, *_afterwards(match, view, seat)],
        by_need(progress, ratings, line_up, story, planned, last_vote, title),
    )


def _in_play(
    snapshot: Snapshot, view: MatchView, seat: int | None, reader: Reader | None, warnings: str
) -> Screen:
    """A phone opens a message at its foot, so what a player must know is between the board and its controls.

    The last move and the call to the next name two players, with their colours. So a picture of a game for
    two needs a heading only until both have moved.
    """
    match, conceal = snapshot.match, view.conceals(snapshot)
    note, arrival = (reader.note, reader.arrival) if reader else (None, None)
    introduces = not _all_have_moved(match) or view.style is not Style.PICTURE
    title = _title(snapshot, seat) if introduces else None
    line_up = small(view.line_up()) if introduces or len(match.seats) > 2 else None
    story, earlier = small(view.story(conceal=conceal)), [small(each) for each in view.earlier()]
    # Someone who is not to move has room to answer an offer in place.
    answers = offers.answers(match, reader.user) if reader and not may_move(match, reader.user) else []
    news = lines(remarked(match), planned_replies(view, match), None if answers else offers.summary(match))
    orders, progress, vote = orders_obeyed(view, match), view.progress(), small(ballots.progress(match))
    call, advice, controls = _turn(view, match, reader, conceal=conceal)
    if arrival and advice and (deadline := _deadline(snapshot)) and not snapshot.is_paused:
        call, clock = f"{call} ⏳ {soon(deadline)}", None
    else:
        clock = small(_clock(snapshot))
    now = lines(note, arrival, *earlier, story, orders, news, progress, call, advice, vote, clock, warnings)
    board = view.board_in_play(match.step, conceal=conceal)
    footer = _footer(snapshot, view, reader, has_answers=bool(answers))
    if match.step and controls and controls[-1] == [cancel_button(match)]:
        controls, footer = controls[:-1], [cancel_button(match), *footer]
    countdown, _newline, standing = (progress or "").partition("\n")
    # Half-way through a move, they know which game they have come to.
    opening = (clock, arrival) if match.step or _is_quick(snapshot) else (arrival, clock)
    # The note and the warnings are said nowhere else, so they always stay.
    needed = by_need(*opening, vote, story, countdown, news)
    # With more than two, the line-up alone tells the others which pieces are theirs.
    helpful = by_need(line_up, advice) if len(match.seats) > 2 else by_need(advice, line_up)
    return view.screen(
        [lines(title, line_up), board, now, *controls, *answers, *rows(footer, 5)],
        [*needed, *helpful, *by_need(standing, *reversed(earlier), orders, title)],
    )


def _all_have_moved(match: Match) -> bool:
    return all(seat.moved or seat.level for seat in match.seats)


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
    return Screen(
        [f"**{match.title}**{separator()}{listing(name(match, seat) for seat in match.seats)}\n{where}"]
    )


def _turn(
    view: MatchView, match: Match, reader: Reader | None, *, conceal: bool
) -> tuple[str, str | None, list[Block]]:
    """Whose turn it is, any advice that its controls could do without, and the controls."""
    seat = match.state.to_move
    badge, mover, who = view.badge(seat), match.seats[seat], name(match, seat)
    if mover.level:
        return f"{badge} " + _("**{player} is thinking…**", player=who), None, []
    if reader and not may_move(match, reader.user):
        return f"{badge} " + _("Waiting for {player}.", player=who), None, []
    prompt, controls = view.controls(match.step, conceal=conceal)
    if match.step:
        return f"{badge} **{_('{name}:', name=who)}** {prompt}", None, controls
    if match.ballot:
        call = _("**{team}, vote for your move.**", team=who)
    elif reader and reader.arrival:
        call = _("**Your turn.**")
    elif mover.team and mover.people:
        call = _("**{team} (captain {captain}), your turn.**", team=who, captain=mention(mover.people[0]))
    else:
        call = _("**{player}, your turn.**", player=who)
    if view.is_routine() and not match.questions:
        return f"{badge} {call}", small(prompt), controls
    return f"{badge} {call} {prompt}", None, controls


def _deadline(snapshot: Snapshot) -> float | None:
    timetable = snapshot.timetable
    if timetable is None or timetable.clock is None:
        return None
    if (ballot := snapshot.match.ballot) and ballot.closes and ballot.closes < timetable.deadline:
        # The vote's own countdown is the one that matters.
        return None
    return timetable.deadline


def _is_quick(snapshot: Snapshot) -> bool:
    return bool(snapshot.timetable and snapshot.timetable.clock and snapshot.timetable.clock < HOUR)


def _clock(snapshot: Snapshot) -> str | None:
    if (deadline := _deadline(snapshot)) is None:
        return None
    if _is_quick(snapshot):
        return _("⏳ Time runs out {when}.", when=soon(deadline))
    paused = _("Their clock is paused while they're away.") if snapshot.is_paused else None
    return lines(_("⏳ Move by {when}.", when=on(deadline)), paused)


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
    more = Button(_("More…"), route("more", match.id))
    if match.step and view.style is not Style.WORDS:
        return [more]
    thinking = mover is not None and mover.level is not None
    row = [] if thinking else view.extras()
    if match.proposals and not has_answers:
        row.append(offers.see_offers(match))
    if match.is_solo and match.kind.coach and not thinking:
        row.append(Button(_("Hint"), route("hint", match.id, match.version, 0)))
    if ballots.can_be_closed(match) and (reader is None or reader.user == match.host):
        row.append(Button(_("Close vote"), route("count", match.id, match.version)))
    if waiting := match.open_requests:
        row.append(Button(_("Requests ({count})", count=len(waiting)), route("requests", match.id)))
    if view.style is Style.WORDS:
        row.append(Button(_("Whole board"), route("in-words", match.id)))
    elif any(player.style == Style.WORDS for player in snapshot.movers.values()):
        row.append(Button(_("Board in words"), route("in-words", match.id)))
    return [*row, more]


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
        players = listing(map(mention, snapshot.out_of_earshot))
        return lines(
            _("🔕 I can't remind {player}. Give them a nudge!", player=players),
            _("My DMs don't get through. Nobody loses on time without a warning."),
        )
    if _all_have_moved(match):
        return None
    return _("I'm only a guest in this chat, so reminders come by DM, if I can reach you.")
