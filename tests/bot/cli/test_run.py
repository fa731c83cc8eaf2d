import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock
from urllib.parse import urlsplit

import discord as discord_py
import pytest

from bot.cli import demo
from bot.cli.connection import SLOW_START_SECONDS, explain, start_delay
from bot.settings import Settings
from bot.store import memos
from tests.bot.store.servers import pgbouncer
from tests.support.loopback import payloads
from tests.support.loopback.api import Api
from tests.support.loopback.server import BotExited, Loopback

REGISTER = "PUT /applications/*/commands"


async def test_without_a_token_run_gives_the_steps(factorline, tmp_path):
    outcome = await factorline("run")
    assert outcome.code == 2 and "Reset Token" in outcome.text
    assert not list(tmp_path.iterdir())


async def test_without_a_token_or_a_command_the_demo_starts(factorline, monkeypatch):
    monkeypatch.setattr(demo, "run", lambda arguments: 77)
    outcome = await factorline()
    assert outcome.code == 77 and "Reset Token" in outcome.text


async def test_a_wrong_token_gets_one_line(tmp_path):
    async with Loopback() as discord:
        with pytest.raises(BotExited) as exited:
            await discord.start_bot(tmp_path, DISCORD_TOKEN="wrong", LOG_LEVEL="WARNING")
    (line,) = exited.value.output.splitlines()
    assert exited.value.exit_code == 2 and "Discord refused DISCORD_TOKEN" in line


async def test_a_second_process_is_refused_but_a_successor_starts(tmp_path):
    async with Loopback() as discord:
        first = await discord.start_bot(tmp_path, LOG_LEVEL="DEBUG")
        with pytest.raises(BotExited, match="already running"):
            await discord.start_bot(tmp_path)
        await first.kill()
        successor = await discord.start_bot(tmp_path, WARM_UP="no")
        assert await successor.stop() == 0
        assert len(discord.requests(REGISTER)) == 1
    assert str(tmp_path / "factorline.db") in first.output and "oauth2/authorize" in first.output
    assert payloads.TOKEN not in first.output


async def test_through_pgbouncer_too_a_second_process_is_refused_but_a_successor_starts(
    tmp_path, postgres_url
):
    async with pgbouncer(postgres_url) as url, Loopback() as discord:
        first = await discord.start_bot(tmp_path, DATABASE_URL=url)
        with pytest.raises(BotExited, match="already running"):
            await discord.start_bot(tmp_path, DATABASE_URL=url)
        await first.kill()
        successor = await discord.start_bot(tmp_path, DATABASE_URL=url)
        assert await successor.stop() == 0


async def test_changed_commands_are_registered_again(world, monkeypatch):
    sync = AsyncMock()
    monkeypatch.setattr(discord_py.app_commands.CommandTree, "sync", sync)
    await world.restart()
    assert sync.await_count == 0
    name = f"commands of {world.bot.application_id}"
    await world.app.database.write(lambda db: memos.save_memo(db, name, "an older release's"))
    await world.restart()
    assert sync.await_count == 1


async def test_the_database_password_is_never_logged(tmp_path, postgres_url):
    password = urlsplit(postgres_url).password or pytest.skip("the server needs no password")
    async with Loopback() as discord:
        bot = await discord.start_bot(tmp_path, DATABASE_URL=postgres_url, LOG_LEVEL="DEBUG")
        assert await bot.stop() == 0
    assert "Database: postgresql://" in bot.output and f":{password}@" not in bot.output


def gateway(remaining, shards=1):
    return {"total": 1000, "remaining": remaining, "reset_after": 7_200_000, "shards": shards}


@pytest.mark.parametrize(
    ("limit", "settings", "seconds"),
    [
        (gateway(500), Settings(), None),
        (gateway(499), Settings(), SLOW_START_SECONDS),
        (gateway(20), Settings(), 7200),
        (gateway(50, shards=40), Settings(), 7200),
        (gateway(50, shards=40), Settings(shard_count=40, shard_ids=(0, 1)), SLOW_START_SECONDS),
    ],
)
async def test_starts_slow_down_as_the_days_allowance_runs_out(limit, settings, seconds):
    client = SimpleNamespace(
        http=SimpleNamespace(get_bot_gateway=AsyncMock(return_value=(limit["shards"], "", limit)))
    )
    delay = await start_delay(client, settings)
    assert (delay and delay.seconds) == seconds


async def test_a_bot_that_waits_to_start_stays_off_the_gateway_and_can_be_stopped(tmp_path, monkeypatch):
    async def nearly_spent(api, request):
        return {"url": discord.gateway.url, "shards": 1, "session_start_limit": gateway(3)}

    monkeypatch.setattr(Api, "_get_gateway", nearly_spent)
    async with Loopback() as discord:
        starting = asyncio.create_task(discord.start_bot(tmp_path, WARM_UP="no"))
        (bot,) = await discord.until(lambda: [bot for bot in discord._bots if "waits 120 min" in bot.output])
        starting.cancel()
        assert await bot.stop() == 0
        assert not discord.gateway.sessions


@pytest.mark.parametrize(
    ("code", "words", "lasting"),
    [(4004, "DISCORD_TOKEN", True), (4011, "SHARD_COUNT", True), (4000, "4000", False)],
)
def test_a_closed_gateway_is_explained(code, words, lasting):
    fault = explain(discord_py.ConnectionClosed(None, shard_id=0, code=code))
    assert words in fault.text and fault.lasting == lasting
