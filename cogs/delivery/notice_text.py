"""What a notice says."""

from collections.abc import Sequence

from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice, Tone
from cogs.ui.words import link, listing, name, person, soon, when

LISTED = 8
NAMED = 50
"""Both keep a notice within the 2,000 characters of a message."""

_OPENINGS = {
    Tone.FIRST: "{who}, it's your turn in {game}.",
    Tone.REMINDER: "{who}, a reminder: it's still your turn in {game}.",
    Tone.LAST_CALL: "⏰ {who}, last call! It's your turn in {game}.",
}


def notice_text(due: Sequence[tuple[Snapshot, Notice]], users: Sequence[int]) -> str:
    """One message for all that is due to the same people, the most urgent first."""
    first, notice = due[0]
    mover = first.match.mover
    assert mover is not None
    who = listing(map(person, users)) if users else name(mover)
    if len(due) == 1:
        others = listing(name(seat) for seat in first.match.seats if seat is not mover)
        opening = _OPENINGS[notice.tone].format(who=who, game=f"**{first.match.title}** with {others}")
        return " ".join(
            filter(None, (opening, _deadline(first, notice), link(first.match, "Go to the board")))
        )
    lines = [f"{who}, it's your turn in {len(due)} games:"]
    for taken, notice in due[:LISTED]:
        urgent = "⏰ Last call! " if notice.tone is Tone.LAST_CALL else ""
        lines.append(f"- {link(taken.match, taken.match.title)}. {urgent}{_deadline(taken, notice)}".rstrip())
    return "\n".join([*lines, "See them all with `/games`."] if len(due) > LISTED else lines)


def _deadline(taken: Snapshot, notice: Notice) -> str:
    assert taken.timetable is not None
    timetable = taken.timetable
    deadline = timetable.deadline + timetable.owed(taken.now)
    if timetable.clock:
        return f"Move by {when(deadline)}."
    return f"Unless someone moves, the game closes {soon(deadline)}." if notice.tone is Tone.LAST_CALL else ""
