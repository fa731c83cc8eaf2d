"""One past position of a match, shown privately, for replays and reviews."""

from bot.client import Interaction
from bot.matches.model import Match, Status
from cogs.match.presenter import presenter_of
from cogs.ui.screen import Block
from rules.game import Position


async def frame(interaction: Interaction, match: Match, state: Position, heading: str) -> list[Block]:
    presenter = await presenter_of(match.game).for_reader(interaction, match)
    # Looking back during a game must not give away a product that a learner is being asked for.
    conceal = match.status is Status.ACTIVE
    return [
        f"### {heading}\n{presenter.players(match, state)}",
        presenter.board(state, match.emblems, conceal=conceal),
        presenter.story(match, state, conceal=conceal),
    ]
