"""PostgreSQL goes silent in mid-move. What a transaction then reports is tested in `tests/bot/store`."""

import pytest

from tests.bot.store.servers import Proxy
from tests.support.loopback.server import Kind
from tests.support.loopback.table import Table, control_for


@pytest.mark.parametrize("way", ["tap", "command"])
async def test_the_move_is_deferred_and_shown_once_it_wakes(discord, postgres_url, tmp_path, way):
    async with Proxy(postgres_url) as proxy:
        bot = await discord.start_bot(tmp_path, DATABASE_URL=proxy.url)
        table = Table(discord, discord.channels[0], "lineoffour")
        await table.play(2)
        board = await table.ready()
        mover = board.message.people[-1]

        proxy.stall()
        if way == "tap":
            answer = await discord.tap(mover, board.message, control_for(board.message, "play"))
        else:
            factors = board.choices[0].notation
            answer = await discord.command(mover, table.channel, "lineoffour move", factors=factors)
        assert answer.kind in (Kind.DEFERRED_UPDATE, Kind.DEFERRED_MESSAGE)

        proxy.wake()
        await discord.until(lambda: table.board.version == board.version + 1)
        await bot.kill()
