"""The review of a finished game of Line of Four."""

from discord import ButtonStyle

from bot.client import Interaction
from bot.games.lineoffour import LINE_OF_FOUR
from bot.locales import _, listing, ngettext
from cogs.games.lineoffour.presenter import PRESENTER, LineMatch
from cogs.match.frames import frame
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, lines, pager, route, small
from rules.computer.coach import Mistake, Review, Verdict
from rules.lineoffour import State


class Reviews(Cog):
    @action("review")
    async def review(self, interaction: Interaction, match_id: int, index: int) -> None:
        """An index of -1 opens at the move that turned the game."""
        if index < 0:
            await replies.think(interaction)
        reviewed, review = await self.app.coach.review(actor(interaction), match_id)
        assert isinstance(review, Review)
        match, last = reviewed.of(LINE_OF_FOUR), len(reviewed.log)
        turning = review.turning_point or review.collapse
        if index < 0:
            index = turning.index + 1 if turning else last
        state = match.started.with_log(match.log[:index]).state
        heading = _("Review: move {number} of {last}", number=index, last=last)
        blocks = await frame(interaction, match, state, heading)
        comment = lines(
            _slip(review, index - 1),
            _verdict(match, state, review.verdicts[index]),
            _overview(match, state, review),
        )
        steps = pager(index, last, lambda to: route("review", match_id, to), ends=True)
        jump = Button(_("Turning point"), route("review", match_id, -1), ButtonStyle.primary)
        away = turning is not None and index != turning.index + 1
        await replies.show(interaction, Screen([*blocks, comment, steps, [jump] if away else None]))


def _better(mistake: Mistake) -> str:
    return LINE_OF_FOUR.label(mistake.better, conceal=False)


def _slip(review: Review, index: int) -> str | None:
    if review.collapse and review.collapse.index == index:
        return _(
            "**This move made the win easy.** It was hard already, but **{move}** holds out longest.",
            move=_better(review.collapse),
        )
    mistake = next((each for each in review.mistakes if each.index == index), None)
    if mistake is None:
        return None
    had_a_draw = review.verdicts[index].winner is None
    if mistake == review.turning_point:
        lost = _("It let a draw slip away.") if had_a_draw else _("It let a win slip away.")
        lost = _("**This move turned the game.**") + f" {lost}"
    else:
        lost = _("That let a draw slip away.") if had_a_draw else _("That let a win slip away.")
    return f"{lost} " + _("Better was **{move}**.", move=_better(mistake))


def _verdict(match: LineMatch, state: State, verdict: Verdict) -> str:
    if state.outcome:
        return _("The game ended here.")
    if not verdict.known:
        return _("This position is too deep for me to be sure who is ahead.")
    if verdict.winner is None:
        return _("With best play from here, it's a draw.")
    return ngettext(
        "With best play from here, {player} wins in {count} move.",
        "With best play from here, {player} wins in {count} moves.",
        ((verdict.plies or 0) + 1) // 2,
        player=PRESENTER.who(match, state, verdict.winner),
    )


def _overview(match: LineMatch, state: State, review: Review) -> str:
    """Who was winning after each move, as a strip. A swap changes colours, so they are those of `state`."""

    def sign(verdict: Verdict) -> str:
        if not verdict.known:
            return "❔"
        return "🟰" if verdict.winner is None else PRESENTER.badge(match, state, verdict.winner)

    ahead = _("Who was ahead after each move: {strip}", strip="".join(map(sign, review.verdicts[1:])))
    slips = [mistake.index + 1 for mistake in review.mistakes]
    where = ngettext("A slip at move {moves}.", "Slips at moves {moves}.", len(slips), moves=listing(slips))
    return lines(small(ahead), small(where) if slips else None)
