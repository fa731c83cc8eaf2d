"""The review of a finished game, for every game that has a reviewer."""

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.locales import _
from bot.matches.game.reviewing import FEWEST_MOVES, Line, Reader
from bot.matches.model import Match
from cogs.match.presenter import Presenter, presenter_of
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, lines, pager, route, small
from cogs.ui.style import Style
from cogs.ui.words import name
from rules.game import Position

_FIRST_LESSON = -1


def review_buttons(match: Match, label: str | None = None) -> list[Button]:
    """The button that opens the match's review from any screen, or none if it can't be reviewed."""
    if match.kind.reviewer is None or match.result is None or len(match.log) < FEWEST_MOVES:
        return []
    return [Button(label or _("Review"), route("review", match.id, _FIRST_LESSON))]


def _reader(presenter: Presenter, match: Match, state: Position, user: int) -> Reader:
    """A swap changes colours, so the badges are those of the position that is shown."""
    seats = range(len(match.seats))
    badges = [] if presenter.style is Style.WORDS else [presenter.badge(match, state, seat) for seat in seats]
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
        if index == _FIRST_LESSON:
            # A list of results that offers the review is still wanted afterwards.
            await replies.think(interaction, new=True)
        match, review = await self.app.coach.review(actor(interaction), match_id)
        last, lessons = len(match.log), review.lessons(match.seat_of(interaction.user.id))
        # A game that was tried again from a position has someone else's moves before that.
        lessons = [each for each in lessons if each >= match.head_start]
        index = next(iter(lessons), last) if index < 0 else min(index, last)
        presenter = await presenter_of(match.game).for_reader(interaction, match)
        state = review.states[index]
        reader = _reader(presenter, match, state, interaction.user.id)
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
                presenter.players(match, state),
            ),
            presenter.marked(state, match.emblems, comment.marks),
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
        presenter = await presenter_of(match.game).for_reader(interaction, match)
        steps = review.proof(index, line, _reader(presenter, match, match.state, interaction.user.id))
        if not steps:
            await self.review(interaction, match_id, index)
            return
        last = len(steps) - 1
        number = max(0, min(number, last))
        step = steps[number]
        heading = _("What if? Step {number} of {last}", number=number + 1, last=last + 1)
        blocks = [
            lines(
                f"### {heading}",
                small(_("Best play from move {number}, not the real game.", number=index + 1)),
                presenter.players(match, step.state),
            ),
            presenter.marked(step.state, match.emblems, step.marks),
            lines(presenter.story(match, step.state, conceal=False), step.note),
            pager(number, last, lambda to: route("proof", match_id, index, line, to), ends=True),
            [Button(_("Back to the review"), route("review", match_id, index), ButtonStyle.primary)],
        ]
        await replies.show(interaction, Screen(blocks))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Reviews(bot))
