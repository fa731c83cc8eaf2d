"""What a notice says, and the news that goes with it."""

from collections.abc import Sequence
from itertools import accumulate

from bot.locales import N_, _, listing, ngettext
from bot.matches.match_news import Offered
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice, Tone
from bot.notices.courier import Due, Letter
from bot.people.person import mention
from cogs.match.presenter import MatchView
from cogs.match.wording import story_in_words
from cogs.ui.screen import lines
from cogs.ui.words import event_note, game_with, link, name, soon, when

LISTED = 8
"""Keeps a notice within the 2,000 characters of a message."""
_EVENTS_LISTED = 2
_ROOM = 1950

_OPENINGS = {
    Tone.FIRST: N_("{who}, it's your turn in **{title}** with {opponents}."),
    Tone.REMINDER: N_("{who}, a reminder: it's still your turn in **{title}** with {opponents}."),
    Tone.LAST_CALL: N_("⏰ {who}, last call! It's your turn in **{title}** with {opponents}."),
}


def _who(snapshot: Snapshot, users: Sequence[int]) -> str:
    match = snapshot.match
    return listing(map(mention, users)) if users else name(match, match.state.to_move)


def that_fit(texts: Sequence[str], room: int) -> Sequence[str]:
    """As many as there is room for in a list."""
    lengths = accumulate(len(f"\n- {text}") for text in texts)
    return texts[: sum(length <= room for length in lengths)]


def calls_for_a_turn(letter: Letter) -> bool:
    """Whether it tells of something that waits for its reader."""
    return bool(letter.due) or any(isinstance(story.piece, Offered) for story in letter.stories)


def letter_text(letter: Letter) -> tuple[str, int]:
    """And how many of its stories it tells."""
    stories, users = letter.stories, letter.users
    if stories and stories[0].subject.shared and not letter.is_dm:
        return lines(story_in_words(stories[0], None), " ".join(map(mention, users))), 1
    news = [story_in_words(story, users[0]) for story in stories]
    if letter.due:
        opening = _turns(letter.due, users)
    elif len(news) == 1:
        return lines(_("{who}, there's news:", who=mention(users[0])), news[0]), 1
    else:
        opening = _("{who}, there's news:", who=mention(users[0]))
    told = that_fit(news, _ROOM - len(opening))
    heading = _("Also:") if letter.due and told else None
    return lines(opening, heading, *(f"- {text}" for text in told)), len(told)


def _turns(due: Due, users: Sequence[int]) -> str:
    first, notice = due[0]
    match, who = first.match, _who(first, users)
    if len(due) == 1:
        others = listing(name(match, seat) for seat in match.playing if seat != match.state.to_move)
        opening = _(_OPENINGS[notice.tone], who=who, title=match.title, opponents=others)
        parts = (
            opening,
            MatchView(match).so_far(),
            _deadline(first, notice),
            None if match.has_no_board else link(match, _("Go to the board")),
            event_note(first.event),
        )
        behind = (
            _("If it looks out of date, tap any of its buttons.") if match.visit and match.repost else None
        )
        return " ".join(filter(None, (*parts, behind)))
    events = dict.fromkeys(filter(None, (event_note(each.event) for each, _notice in due)))
    return lines(
        ngettext(
            "{who}, it's your turn in {count} game:",
            "{who}, it's your turn in {count} games:",
            len(due),
            who=who,
        ),
        *(_item(*each, users[0]) for each in due[:LISTED]),
        _("See them all with `/games`.") if len(due) > LISTED else None,
        " · ".join(list(events)[:_EVENTS_LISTED]),
    )


def _item(snapshot: Snapshot, notice: Notice, user: int) -> str:
    urgent = _("⏰ Last call!") if notice.tone is Tone.LAST_CALL else None
    game = game_with(snapshot.match, user)
    return " ".join(
        filter(None, (f"- {game}.", urgent, MatchView(snapshot.match).so_far(), _deadline(snapshot, notice)))
    )


def _deadline(snapshot: Snapshot, notice: Notice) -> str | None:
    timetable = snapshot.timetable
    assert timetable is not None
    deadline = timetable.deadline + timetable.owed(snapshot.now)
    if timetable.clock:
        return _("Move by {when}.", when=when(deadline))
    if notice.tone is Tone.LAST_CALL:
        return _("Unless someone moves, the game closes {when}.", when=soon(deadline))
    return None
