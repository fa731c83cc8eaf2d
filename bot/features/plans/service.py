"""What a person can do on the analysis board, and with their plans and orders. Nothing here plays a move."""

from typing import cast

from bot.core import Core
from bot.features.plans import analysis, keeping, orders
from bot.features.plans.analysis import Analysis
from bot.features.plans.keeping import Plan
from bot.features.plans.orders import Standing
from bot.matches.actions.finding import ById
from bot.matches.game.parts import Instruction
from bot.people.actor import Actor
from rules.game import StateT


class PlanService:
    """A `code` is that of a `Walk`, from the version of the match that `ref` names."""

    def __init__(self, core: Core) -> None:
        self._core = core

    async def analyse(
        self, actor: Actor, ref: ById, code: str = "", move: str | None = None, product: int | None = None
    ) -> Analysis:
        """In quiz mode the further `move` is tried only together with its `product`."""
        if move is not None and product is not None:
            return await self._core.write(analysis.answer, actor, ref, code, move, product)
        return await self._core.read(analysis.look, actor, ref, code, move, None)

    async def look(self, actor: Actor, ref: ById) -> Plan:
        return await self._core.read(keeping.look, actor, ref)

    async def save_typed(self, actor: Actor, ref: ById, text: str) -> Plan:
        return await self._core.write(keeping.save_typed, actor, ref, text)

    async def save_tried(self, actor: Actor, ref: ById, code: str) -> Plan:
        return await self._core.write(keeping.save_tried, actor, ref, code)

    async def remove(self, actor: Actor, ref: ById, code: str) -> Plan:
        return await self._core.write(keeping.remove, actor, ref, code)

    async def orders(self, actor: Actor, ref: ById) -> Standing:
        return await self._core.read(orders.look, actor, ref)

    async def give_orders(self, actor: Actor, ref: ById, instruction: Instruction[StateT]) -> Standing:
        """It comes from the game's own command or controls, so it fits the match."""
        return await self._core.write(orders.give, actor, ref, cast(Instruction, instruction))

    async def drop_orders(self, actor: Actor, ref: ById) -> Standing:
        return await self._core.write(orders.drop, actor, ref)
