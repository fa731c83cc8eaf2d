"""The coach: hints against the computer, and reviews after Line of Four."""

import re
from collections import OrderedDict

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.games import CLAN_LINES
from bot.matches import moves
from bot.matches.model import Match
from bot.workers import Pool
from cogs.boards import answers
from cogs.boards.frames import frame
from cogs.boards.presenter import move_button
from cogs.clanlines import story
from cogs.lineoffour import presenter
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.screen import Block, Button, Screen, pager, route
from cogs.ui.words import counted, fact, listing, name
from rules import lineoffour
from rules.clanlines.moves import PlayMultiplier, Roll
from rules.computer import clanlines, coach
from rules.computer.coach import Hint, Review
from rules.game import replay

_REVIEWS_KEPT = 200
_SQUARES_NAMED = 3


class Coach(Cog):
    async def cog_load(self) -> None:
        self._reviews: OrderedDict[int, Review] = OrderedDict()

    @action("hint")
    async def hint(self, interaction: Interaction, match_id: int, version: int, reveal: int) -> None:
        taken = await answers.look(interaction, match_id)
        match = taken.match
        moves.require_mover(match, interaction.user.id, version)
        if not match.is_solo:
            raise Refusal(f"Hints are only for games against the computer. Try `/{match.game} computer`.")
        await replies.think(interaction)
        if match.game == CLAN_LINES.key:
            await replies.show(interaction, Screen(await self._dice_advice(match)))
            return
        hint = await self.app.workers.run(Pool.MEDIUM, coach.hint, match.state)
        if taken.practice:
            hint = _without_product(hint)
        if reveal:
            blocks: list[Block] = [f"💡 {hint.reason}", [move_button(match, hint.move, "Play it")]]
        else:
            blocks = [f"💡 {hint.nudge}", [Button("Show me the move", route("hint", match_id, version, 1))]]
        await replies.show(interaction, Screen(blocks))

    async def _dice_advice(self, match: Match) -> list[Block]:
        state = match.state
        advice = await self.app.workers.run(Pool.QUICK, clanlines.advise, state.view(state.to_move))
        lines = [f"💡 I'd pick: **{story.label(state, advice.move, conceal=False)}**."]
        if advice.odds:
            lines.append("The chance of a useful square:")
            lines += [
                f"- {story.dice(roll)}: **{count} in 36** ({count / 36:.0%})" for roll, count in advice.odds
            ]
        squares = "; ".join(map(story.spot, advice.useful[:_SQUARES_NAMED]))
        aim = f"-# Useful squares include {squares}." if advice.odds and squares else None
        needs_faces = match.options.own_dice and isinstance(advice.move, Roll | PlayMultiplier)
        return ["\n".join(lines), aim, None if needs_faces else [move_button(match, advice.move, "Play it")]]

    @action("review")
    async def review(self, interaction: Interaction, match_id: int, index: int) -> None:
        """An index of -1 opens at the move that turned the game."""
        match = (await answers.look(interaction, match_id)).match
        if match.setup is None or match.result is None:
            raise Refusal("I can review a game only once it is over. Finish it first.")
        if (review := self._reviews.get(match_id)) is None:
            await replies.think(interaction)
            played = [lineoffour.read_move(notation) for notation in match.log]
            review = await self.app.workers.run(
                Pool.DEEP, coach.review, lineoffour.start(match.setup), played
            )
            self._reviews[match_id] = review
            if len(self._reviews) > _REVIEWS_KEPT:
                self._reviews.popitem(last=False)
        last, turning = len(match.log), review.turning_point or review.collapse
        if index < 0:
            index = turning.index + 1 if turning else last
        states: list[lineoffour.State] = list(replay(lineoffour, match.setup, match.log))  # type: ignore[arg-type]
        blocks = await frame(interaction, match, states[index], f"Review: move {index} of {last}")
        buttons = pager(index, last, lambda to: route("review", match_id, to), ends=True)
        jump = Button("Turning point", route("review", match_id, -1), ButtonStyle.primary)
        comment = "\n".join(
            filter(None, (_comment(match, states, review, index), _overview(match, states[index], review)))
        )
        away = turning is not None and index != turning.index + 1
        await replies.show(interaction, Screen([*blocks, comment, buttons, [jump] if away else None]))


def _without_product(hint: Hint) -> Hint:
    """In practice mode, the player is about to be asked for it."""
    move = hint.move
    if not isinstance(move, lineoffour.Cover):
        return hint
    reason = hint.reason.replace(fact(move.low, move.high), f"Try {fact(move.low, move.high, conceal=True)}")
    return Hint(re.sub(rf"(?<=threaten ){move.product}\b", "a square", hint.nudge), move, reason)


def _comment(match: Match, states: list[lineoffour.State], review: Review, index: int) -> str:
    state, verdict, lines = states[index], review.verdicts[index], []
    for mistake in review.mistakes:
        if mistake.index == index - 1:
            lost = "a draw" if review.verdicts[index - 1].winner is None else "a win"
            opening = "**This move turned the game.** It" if mistake == review.turning_point else "That"
            better = presenter.label(states[index - 1], mistake.better, conceal=False)
            lines.append(f"{opening} let {lost} slip away. Better was **{better}**.")
    if review.collapse and review.collapse.index == index - 1:
        better = presenter.label(states[index - 1], review.collapse.better, conceal=False)
        lines.append(
            f"**This move made the win easy.** It was hard already, but **{better}** holds out longest."
        )
    if state.outcome:
        lines.append("The game ended here.")
    elif not verdict.known:
        lines.append("This position is too deep for me to be sure who is ahead.")
    elif verdict.winner is None:
        lines.append("With best play from here, it's a draw.")
    else:
        length = counted(((verdict.plies or 0) + 1) // 2, "move")
        winner = f"{presenter.badge(match, state, verdict.winner)} {name(match.seats[verdict.winner])}"
        lines.append(f"With best play from here, {winner} wins in {length}.")
    return "\n".join(lines)


def _overview(match: Match, state: lineoffour.State, review: Review) -> str:
    """Who was winning after each move, as a strip. A swap changes colours, so they are those of `state`."""
    strip = "".join(
        "❔"
        if not verdict.known
        else "🟰"
        if verdict.winner is None
        else presenter.badge(match, state, verdict.winner)
        for verdict in review.verdicts[1:]
    )
    slips = [str(mistake.index + 1) for mistake in review.mistakes]
    return f"-# Who was ahead after each move: {strip}" + (
        f"\n-# Slips at move {listing(slips)}." if slips else ""
    )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Coach(bot))
