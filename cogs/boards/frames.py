"""One past position of a match, shown privately, for replays and reviews."""

from typing import Any

from bot.client import Interaction
from bot.matches.model import Match, Status
from cogs.boards.registry import PRESENTERS
from cogs.ui import viewer
from cogs.ui.screen import Block


async def frame(interaction: Interaction, match: Match, state: Any, heading: str) -> list[Block]:
    presenter = PRESENTERS[match.game]
    # Looking back during a game must not give away a product that a learner is being asked for.
    conceal = match.status is Status.ACTIVE
    picture = await viewer.wants_picture(interaction)
    return [
        f"### {heading}\n{presenter.players(match, state)}",
        presenter.position(match, state, picture=picture, conceal=conceal),
        presenter.story(match, state, conceal=conceal),
    ]
