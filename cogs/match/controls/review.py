"""The review of a finished game, for every game that has a reviewer: its lessons, moves and proofs."""

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.locales import _
from bot.locales.signs import separator
from bot.matches.game.reviewing import Learner, Line, Reader, Review
from bot.matches.model import Match
from cogs.match.presenter import MatchView
from cogs.match.screens.buttons import FIRST_LESSON
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, Style, lines, pager, route, rows, small
from cogs.ui.words import name
from rules.game import Position


def _reader(view: MatchView, match: Match) -> Reader:
    """A swap changes colours, so the badges are those of the position that is shown."""
    seats = range(len(match.seats))
    if view.style is Style.WORDS:
        return Reader([name(match, seat) for seat in seats])
    return Reader([view.who(seat) for seat in seats], [view.badge(seat) for seat in seats])


def _to_lesson(match: Match, label: str, indexes: list[int]) -> list[Button]:
    return [Button(label, route("review", match.id, index), ButtonStyle.primary) for index in indexes[:1]]


def _onward(match: Match, lessons: list[int], harder: list[int], index: int) -> list[Button]:
    if index in lessons[-1:] and harder:
        return _to_lesson(match, _("Harder lessons"), harder)
    course = [*lessons, *harder]
    place = course.index(index)
    later = _to_lesson(match, _("Next lesson"), course[place + 1 :])
    return later or _to_lesson(match, _("First lesson"), course[:place])


def _lesson(view: MatchView, match: Match, review: Review[Position], learner: Learner, index: int) -> Screen:
    lessons, harder = review.lessons(learner), review.harder_lessons(learner)
    teaching, course = review.teach(index), lessons if index in lessons else harder
    player = MatchView(match, Style.WORDS, at=review.shown(index)).who(teaching.seat)
    about = (
        _("Review: move {number}", number=index + 1) + f" ({course.index(index) + 1}/{len(course)})",
        player if learner.seat is not None else _("As if you were {player}", player=player),
    )
    proofs = [
        Button(label, route("proof", match.id, index, line, 0))
        for line, label in review.proofs(index).items()
    ]
    retry = Button(_("Try again from here"), route("retry", match.id, index))
    buttons = [
        *proofs[:1],
        *([retry] if review.can_retry(index) else []),
        Button(_("Whole game"), route("review-move", match.id, len(match.log))),
        *_onward(match, lessons, harder, index),
    ]
    text = view.style.coached(lines(f"**{teaching.heading}**", *teaching.sentences))
    return Screen([small(separator().join(about)), view.marked(teaching.marks), text, *rows(buttons, 2)])


def _move(view: MatchView, match: Match, review: Review[Position], learner: Learner, index: int) -> Screen:
    lessons, harder, last = review.lessons(learner), review.harder_lessons(learner), len(match.log)
    reader, back = _reader(view, match), _to_lesson(match, _("Back to the lessons"), lessons)
    if index == last:
        heading = _("Review: the end")
        praise = None if lessons else _("I found no clear mistake to show you.")
        text = lines(praise, *map(small, review.summary(reader))) or review.comment(index, reader)
    else:
        heading = _("Review: move {number} of {last}", number=index + 1, last=last)
        text = review.comment(index, reader)
        if index in (*lessons, *harder):
            back = _to_lesson(match, _("See this lesson"), [index])
    return Screen(
        [
            small(heading),
            view.marked(()),
            text,
            pager(index, last, lambda to: route("review-move", match.id, to), ends=True),
            back or _to_lesson(match, _("Harder lessons"), harder),
        ]
    )


class Reviews(Cog):
    @action("review")
    async def review(self, interaction: Interaction, match_id: int, index: int) -> None:
        """Shows the lesson on the position after `index` moves, or else what was played from it."""
        if index == FIRST_LESSON:
            # A list of results that offers the review is still wanted afterwards.
            await replies.think(interaction, new=True)
        await self._show(interaction, match_id, index, teaching=True)

    @action("review-move")
    async def move(self, interaction: Interaction, match_id: int, index: int) -> None:
        await self._show(interaction, match_id, index, teaching=False)

    async def _show(self, interaction: Interaction, match_id: int, index: int, *, teaching: bool) -> None:
        match, review = await self.app.coach.review(actor(interaction), match_id)
        learner = await self.app.coach.learner(actor(interaction), match)
        last, lessons = len(match.log), review.lessons(learner)
        index = next(iter(lessons), last) if index < 0 else min(index, last)
        screen = _lesson if teaching and index in (*lessons, *review.harder_lessons(learner)) else _move
        view = await MatchView.for_reader(interaction, match, review.shown(index))
        await replies.show(interaction, screen(view, match, review, learner, index))

    @action("proof")
    async def proof(
        self, interaction: Interaction, match_id: int, index: int, line: Line, number: int
    ) -> None:
        match, review = await self.app.coach.review(actor(interaction), match_id)
        steps = review.proof(index, line, Reader([name(match, seat) for seat in match.seats]))
        if not steps:
            await self.review(interaction, match_id, index)
            return
        last = len(steps) - 1
        number = max(0, min(number, last))
        step = steps[number]
        view = await MatchView.for_reader(interaction, match, step.state)
        heading = _("What if? Step {number} of {last}", number=number + 1, last=last + 1)
        others = [
            Button(label, route("proof", match_id, index, other, 0))
            for other, label in review.proofs(index).items()
            if other is not line
        ]
        blocks = [
            f"**{heading}**",
            view.marked(step.marks),
            lines(view.story(conceal=False), view.style.coached(step.note or "")),
            pager(number, last, lambda to: route("proof", match_id, index, line, to), ends=True)[1:],
            [*others, *_to_lesson(match, _("Back to the review"), [index])],
        ]
        await replies.show(interaction, Screen(blocks))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Reviews(bot))
