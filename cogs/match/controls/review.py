"""The review of a finished game, for every game that has a reviewer."""

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.locales import _
from bot.matches.game.reviewing import Line, Reader
from bot.matches.model import Match
from cogs.match.presenter import MatchView
from cogs.match.screens.buttons import FIRST_LESSON
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, Style, lines, pager, route, small
from cogs.ui.words import name


def _reader(view: MatchView, match: Match, user: int) -> Reader:
    """A swap changes colours, so the badges are those of the position that is shown."""
    seats = range(len(match.seats))
    badges = [] if view.style is Style.WORDS else [view.badge(seat) for seat in seats]
    return Reader(match.seat_of(user), [name(match, seat) for seat in seats], badges)


def _onward(match: Match, lessons: list[int], index: int) -> list[Button]:
    if index not in lessons:
        label, to = _("Back to the lessons"), lessons[:1]
    elif index != lessons[-1]:
        label, to = _("Next lesson"), [lessons[lessons.index(index) + 1]]
    else:
        label, to = _("First lesson"), lessons[:-1][:1]
    return [Button(label, route("review", match.id, each), ButtonStyle.primary) for each in to]


class Reviews(Cog):
    @action("review")
    async def review(self, interaction: Interaction, match_id: int, index: int) -> None:
        """Shows the position after `index` moves, and what was played from it."""
        if index == FIRST_LESSON:
            # A list of results that offers the review is still wanted afterwards.
            await replies.think(interaction, new=True)
        match, review = await self.app.coach.review(actor(interaction), match_id)
        last, lessons = len(match.log), review.lessons(match.seat_of(interaction.user.id))
        # A game that was tried again from a position has someone else's moves before that.
        lessons = [each for each in lessons if each >= match.head_start]
        index = next(iter(lessons), last) if index < 0 else min(index, last)
        view = await MatchView.for_reader(interaction, match, review.states[index])
        reader = _reader(view, match, interaction.user.id)
        comment = review.comment(index, reader)
        heading = _("Review: move {number} of {last}", number=index + 1, last=last)
        retry, count = Button(_("Try again from here"), route("retry", match_id, index)), None
        if index in lessons:
            count = _("Lesson {number} of {last}", number=lessons.index(index) + 1, last=len(lessons))
        blocks = [
            lines(
                f"### {heading if index < last else _('Review: the end')}",
                small(count),
                *map(small, review.summary(reader)),
                view.players(),
            ),
            view.marked(comment.marks),
            comment.text,
            [
                Button(label, route("proof", match_id, index, line, 0))
                for line, label in comment.proofs.items()
            ],
            [*([retry] if review.can_retry(index) else []), *_onward(match, lessons, index)],
            pager(index, last, lambda to: route("review", match_id, to), ends=True),
        ]
        await replies.show(interaction, Screen(blocks))

    @action("proof")
    async def proof(
        self, interaction: Interaction, match_id: int, index: int, line: Line, number: int
    ) -> None:
        match, review = await self.app.coach.review(actor(interaction), match_id)
        view = await MatchView.for_reader(interaction, match)
        steps = review.proof(index, line, _reader(view, match, interaction.user.id))
        if not steps:
            await self.review(interaction, match_id, index)
            return
        last = len(steps) - 1
        number = max(0, min(number, last))
        step = steps[number]
        view = await MatchView.for_reader(interaction, match, step.state)
        heading = _("What if? Step {number} of {last}", number=number + 1, last=last + 1)
        blocks = [
            lines(
                f"### {heading}",
                small(_("Best play from move {number}, not the real game.", number=index + 1)),
                view.players(),
            ),
            view.marked(step.marks),
            lines(view.story(conceal=False), step.note),
            pager(number, last, lambda to: route("proof", match_id, index, line, to), ends=True),
            [Button(_("Back to the review"), route("review", match_id, index), ButtonStyle.primary)],
        ]
        await replies.show(interaction, Screen(blocks))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Reviews(bot))
