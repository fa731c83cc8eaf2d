"""What a notice says."""

from collections.abc import Sequence

from bot.jobs.courier import Call, Due
from bot.locales import N_, _, listing, ngettext
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice, Tone
from bot.people.person import mention
from cogs.ui.screen import lines
from cogs.ui.words import link, name, soon, when

LISTED = 8
"""Keeps a notice within the 2,000 characters of a message."""

_OPENINGS = {
    Tone.FIRST: N_("{who}, it's your turn in **{title}** with {opponents}."),
    Tone.REMINDER: N_("{who}, a reminder: it's still your turn in **{title}** with {opponents}."),
    Tone.LAST_CALL: N_("⏰ {who}, last call! It's your turn in **{title}** with {opponents}."),
}
_CALLS = {
    Tone.FIRST: N_("🔔 {who}, it's your turn."),
    Tone.REMINDER: N_("🔔 {who}, a reminder: it's still your turn."),
    Tone.LAST_CALL: N_("⏰ {who}, last call! It's your turn."),
}


def _who(snapshot: Snapshot, users: Sequence[int]) -> str:
    match = snapshot.match
    return listing(map(mention, users)) if users else name(match, match.state.to_move)


def call_line(snapshot: Snapshot, call: Call) -> str:
    """The line above a board that is itself the notice."""
    opening = _(_CALLS[call.notice.tone], who=_who(snapshot, call.users))
    urgent = call.notice.tone is Tone.LAST_CALL
    return f"{opening} {_deadline(snapshot, call.notice)}" if urgent else opening


def notice_text(due: Due, users: Sequence[int]) -> str:
    """One message for all that is due to the same people, the most urgent first."""
    first, notice = due[0]
    match, who = first.match, _who(first, users)
    if len(due) == 1:
        others = listing(name(match, seat) for seat in match.seats if seat is not match.mover)
        opening = _(_OPENINGS[notice.tone], who=who, title=match.title, opponents=others)
        return " ".join(filter(None, (opening, _deadline(first, notice), link(match, _("Go to the board")))))
    return lines(
        ngettext(
            "{who}, it's your turn in {count} game:",
            "{who}, it's your turn in {count} games:",
            len(due),
            who=who,
        ),
        *(_item(*each) for each in due[:LISTED]),
        _("See them all with `/games`.") if len(due) > LISTED else None,
    )


def _item(snapshot: Snapshot, notice: Notice) -> str:
    urgent = _("⏰ Last call!") if notice.tone is Tone.LAST_CALL else None
    game = link(snapshot.match, snapshot.match.title)
    return " ".join(filter(None, (f"- {game}.", urgent, _deadline(snapshot, notice))))


def _deadline(snapshot: Snapshot, notice: Notice) -> str | None:
    timetable = snapshot.timetable
    assert timetable is not None
    deadline = timetable.deadline + timetable.owed(snapshot.now)
    if timetable.clock:
        return _("Move by {when}.", when=when(deadline))
    if notice.tone is Tone.LAST_CALL:
        return _("Unless someone moves, the game closes {when}.", when=soon(deadline))
    return None
