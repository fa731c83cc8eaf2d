import pytest

from cogs.ui.actions import Cog, action


class TakesPlay(Cog):
    @action("play")
    async def mine(self, interaction): ...


class NamesTwoAlike(Cog):
    @action("twin")
    async def one(self, interaction): ...

    @action("twin")
    async def other(self, interaction): ...


async def test_two_actions_with_one_name_are_refused_as_their_cog_loads(world):
    play = world.bot.actions["play"]
    with pytest.raises(ValueError, match=r"TakesPlay\.mine .*: play"):
        TakesPlay(world.bot)
    with pytest.raises(ValueError, match=r"NamesTwoAlike\.other .*: twin"):
        NamesTwoAlike(world.bot)
    assert world.bot.actions["play"] is play
