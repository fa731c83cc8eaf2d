import math
import socket
from types import SimpleNamespace

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.app import App
from bot.cli import monitor
from bot.errors import Unavailable
from bot.settings import Settings, SettingsError
from bot.store.jobs import JobKind
from tests.support.loopback import payloads
from tests.support.loopback.server import Fault, Loopback


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
async def app(database_url, port):
    app = await App.open(Settings(database_url=database_url, monitor_port=port))
    yield app
    await app.close()


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def metrics(port):
    """Each sample's value, by its name and then its labels' values."""
    families = text_string_to_metric_families((await get(port, "/metrics"))[1])
    return {
        (sample.name.removeprefix("factorline_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


async def test_a_running_bot_reports_its_answers_and_discords_errors(tmp_path, port):
    async with Loopback(deadline=30) as discord:
        discord.fail("GET /gateway/bot", Fault.RATE_LIMITED, seconds=0.01)
        await discord.start_bot(tmp_path, MONITOR_PORT=port, WARM_UP="no")
        await discord.command(discord.user(1), discord.channels[0], "lineoffour challenge")

        async def answered():
            return (await metrics(port)).get(("answer_seconds_count", "application_command"))

        assert await discord.until(answered) == 1
        found = await metrics(port)
        assert (found["discord_errors_total", "429"], found["healthy",]) == (1, 1)
        assert await get(port, "/health") == (200, "ok\n")
        assert payloads.TOKEN not in (await get(port, "/metrics"))[1]


async def test_a_fault_fails_the_health_check(app, port):
    async with monitor.Monitor(app).listening(lambda: ["Shard 0 is down."]):
        assert await get(port, "/health") == (503, "Shard 0 is down.\n")
        assert (await metrics(port))["healthy",] == 0


async def test_a_silent_database_and_a_lost_shard_are_faults(world):
    await world.bot.on_shard_connect(0)
    world.now += 60
    assert world.bot.faults() == ["The database is not taking writes."]
    await world.bot.beat()
    assert world.bot.faults() == []
    await world.bot.on_shard_disconnect(0)
    assert world.bot.faults() == ["Shard 0 is not connected to Discord."]


async def test_overdue_work_is_counted_while_the_database_can_be_read(app, port, monkeypatch):
    async def unavailable(work):
        raise Unavailable

    await app.write(lambda tx: [tx.schedule(JobKind.CLOCK, late, tx.now - late) for late in (-600, 600, 900)])
    async with monitor.Monitor(app).listening(list):
        assert (await metrics(port))["overdue_jobs", "clock"] == 2
        monkeypatch.setattr(app, "scan", unavailable)
        assert math.isnan((await metrics(port))["overdue_jobs", "clock"])


async def test_an_interaction_without_an_answer_is_counted_once(app, port, monkeypatch):
    monkeypatch.setattr(monitor, "UNANSWERED_SECONDS", 0)
    watching = monitor.Monitor(app)
    await watching.on_interaction(SimpleNamespace(id=1, type=SimpleNamespace(name="component")))
    async with watching.listening(list):
        assert [(await metrics(port))["unanswered_total",] for _ in range(2)] == [1, 1]


async def test_a_port_in_use_is_explained(app):
    async with monitor.Monitor(app).listening(list):
        with pytest.raises(SettingsError, match="Each process needs its own port"):
            await monitor.Monitor(app).listening(list).__aenter__()
