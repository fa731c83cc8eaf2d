"""What a notice says, and the news that goes with it."""

from collections.abc import Sequence

from bot.locales import N_, _, listing, ngettext
from bot.locales.signs import separator
from bot.matches.match_news import Offered
from bot.matches.snapshot import Snapshot
from bot.matches.timing import Notice, Tone
from bot.notices.courier import Due, Letter
from bot.people.person import mention
from cogs.match.presenter import MatchView
from cogs.match.wording import story_in_words
from cogs.ui.paging import Cutter
from cogs.ui.screen import lines
from cogs.ui.words import event_note, game_with, link, name, soon, when

_EVENTS_LISTED = 2
ROOM = 580
"""In pixels: what a phone shows above a row of buttons."""

_OPENINGS = {
    Tone.FIRST: N_("{who}, it's your turn in **{title}** with {opponents}."),
    Tone.REMINDER: N_("{who}, a reminder: it's still your turn in **{title}** with {opponents}."),
    Tone.LAST_CALL: N_("⏰ {who}, last call! It's your turn in **{title}** with {opponents}."),
}


def _who(snapshot: Snapshot, users: Sequence[int]) -> str:
    match = snapshot.match
    return listing(map(mention, users)) if users else name(match, match.state.to_move)


def calls_for_a_turn(letter: Letter) -> bool:
    """Whether it tells of something that waits for its reader."""
    return bool(letter.due) or any(isinstance(story.piece, Offered) for story in letter.stories)


def letter_text(letter: Letter, cutter: Cutter) -> tuple[str, int]:
    """And how many of its stories it tells."""
    stories, users = letter.stories, letter.users
    if stories and stories[0].subject.shared and not letter.is_dm:
        story = story_in_words(stories[0], None)
        text = lines(story, " ".join(map(mention, users)))
        # A locked phone shows a message's start, and a chat its foot. Everyone must be named to be pinged.
        return text if cutter.height([text]) <= ROOM else lines(text, story), 1
    news = [story_in_words(story, users[0]) for story in stories]
    if letter.due:
        opening = _turns(letter.due, users, cutter)
    elif len(news) == 1:
        return lines(_("{who}, there's news:", who=mention(users[0])), news[0]), 1
    else:
        opening = _("{who}, there's news:", who=mention(users[0]))

    def with_news(count: int) -> str:
        heading = _("Also:") if letter.due and count else None
        return lines(opening, heading, *(f"- {text}" for text in news[:count]))

    told = max(cutter.most_that_fit(with_news, len(news), ROOM), 0 if letter.due else 1)
    return with_news(told), told


def _turns(due: Due, users: Sequence[int], cutter: Cutter) -> str:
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
        )
        behind = (
            _("If it looks out of date, tap any of its buttons.") if match.visit and match.repost else None
        )
        return lines(" ".join(filter(None, (*parts, behind))), event_note(first.event))
    return _several_turns(due, users[0], who, cutter)


def _several_turns(due: Due, user: int, who: str, cutter: Cutter) -> str:
    events = dict.fromkeys(filter(None, (event_note(each.event) for each, _notice in due)))
    opening = ngettext(
        "{who}, it's your turn in {count} game:", "{who}, it's your turn in {count} games:", len(due), who=who
    )

    def listed(count: int) -> str:
        return lines(
            opening,
            *(_item(*each, user) for each in due[:count]),
            _("See them all with `/games`.") if len(due) > count else None,
            separator().join(list(events)[:_EVENTS_LISTED]),
        )

    return listed(cutter.most_that_fit(listed, len(due), ROOM))


def _item(snapshot: Snapshot, notice: Notice, user: int) -> str:
    urgent = _("⏰ Last call!") if notice.tone is Tone.LAST_CALL else None
    game = game_with(snapshot.match, user, briefly=True)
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
