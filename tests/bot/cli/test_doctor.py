import socket
from urllib.parse import urlsplit

import discord as discord_py
import pytest

from bot.cli.doctor import Report, _check_install_settings, _check_user_install
from bot.client import PERMISSIONS
from bot.settings import SettingsError, load_settings
from bot.store.checkup import check_database
from tests.support.databases import noted
from tests.support.loopback import payloads
from tests.support.loopback.server import BotExited, Loopback


async def doctor(discord, folder, **settings):
    with pytest.raises(BotExited) as exited:
        await discord.start_bot(folder, "doctor", **settings)
    return exited.value


async def test_all_is_well_and_nothing_is_made_or_connected(tmp_path):
    async with Loopback() as discord:
        ended = await doctor(discord, tmp_path)
        assert discord.requests() == discord.requests("GET *")
    assert ended.exit_code == 0, ended.output
    assert "is new" in ended.output and "oauth2/authorize" in ended.output
    assert payloads.TOKEN not in ended.output
    assert not list(tmp_path.glob("factorline*"))


def installs(*scopes, permissions=0):
    return {"scopes": list(scopes), "permissions": str(permissions)}


def in_servers(*scopes, **permissions):
    return {"integration_types_config": {"0": {"oauth2_install_params": installs(*scopes, **permissions)}}}


@pytest.mark.parametrize(
    ("settings", "verdict", "cure"),
    [
        (in_servers("applications.commands"), "FAULT", "scope 'bot' and the permissions View Channels, Send"),
        ({"install_params": installs("applications.commands")}, "FAULT", "scope 'bot'"),
        ({"integration_types_config": {"1": {}}}, "FAULT", "tick Guild Install"),
        (in_servers("bot", permissions=PERMISSIONS.value & ~(1 << 15)), "note", "add Attach Files."),
        (in_servers("bot", permissions=PERMISSIONS.value), "ok", ""),
        (in_servers("bot", permissions=8), "ok", ""),
        ({"integration_types_config": {"0": {}}}, "", ""),
        (in_servers("applications.commands") | {"custom_install_url": "https://bot.invalid"}, "", ""),
    ],
)
def test_the_default_install_settings_must_add_the_bot(settings, verdict, cure, capsys):
    plain = {name: value for name, value in payloads.application().items() if "install" not in name}
    state = discord_py.Client(intents=discord_py.Intents(guilds=True))._connection
    application = discord_py.AppInfo(state, plain | {"integration_types_config": {}} | settings)
    _check_install_settings(Report(), application)
    output = capsys.readouterr().out
    assert output.partition(" ")[0] == verdict and cure in output


@pytest.mark.parametrize(
    ("kinds", "verdict", "text"), [("0", "note", "tick User Install"), ("01", "ok", "integration_type=1")]
)
def test_user_installs_are_reported(kinds, verdict, text, capsys):
    state = discord_py.Client(intents=discord_py.Intents(guilds=True))._connection
    settings = {"integration_types_config": {kind: {} for kind in kinds}}
    _check_user_install(Report(), discord_py.AppInfo(state, payloads.application() | settings))
    output = capsys.readouterr().out
    assert output.startswith(verdict) and text in output


async def test_each_fault_is_reported_with_its_cure(tmp_path, monkeypatch):
    wrongly_set_up = {"interactions_endpoint_url": "https://bot.invalid", "bot_require_code_grant": True}
    application = payloads.application() | wrongly_set_up | in_servers("applications.commands")
    monkeypatch.setattr(payloads, "application", lambda: application)
    (tmp_path / "factorline.db").write_text("Shopping list\n" * 100)
    async with Loopback() as discord:
        ended = await doctor(discord, tmp_path)
    assert ended.exit_code == 1
    for cure in (
        "restore a backup",
        "clear Interactions Endpoint URL",
        "turn off Requires OAuth2 Code Grant",
        "add the scope 'bot'",
    ):
        assert cure in ended.output


async def test_a_wrong_token(tmp_path):
    async with Loopback() as discord:
        ended = await doctor(discord, tmp_path, DISCORD_TOKEN="wrong")
    assert ended.exit_code == 1 and "FAULT  Token: Discord refused" in ended.output


async def test_no_token_gives_the_steps_and_the_rest_is_still_checked(factorline, sqlite_url, tmp_path):
    await noted(sqlite_url)
    before = (tmp_path / "factorline.db").read_bytes(), sorted(tmp_path.glob("factorline*"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (tmp_path / ".env").write_text(f"MONITOR_PORT={taken.getsockname()[1]}")
        (tmp_path / ".env").chmod(0o644)
        outcome = await factorline("doctor")
    assert outcome.code == 1
    for words in ("Reset Token", "is up to date", "is in use", "chmod 600"):
        assert words in outcome.text
    assert ((tmp_path / "factorline.db").read_bytes(), sorted(tmp_path.glob("factorline*"))) == before


async def test_a_bad_setting_is_named_with_its_line(factorline, tmp_path):
    (tmp_path / ".env").write_text("\nWORKERS=many")
    outcome = await factorline("doctor")
    assert outcome.code == 1 and ".env, line 2: WORKERS" in outcome.text


async def test_an_empty_server_is_left_empty(postgres_url):
    for _ in range(2):
        assert "is new" in await check_database(postgres_url)


@pytest.mark.parametrize("secret", ["ann:hush@", "ann:hush@hush@"])
async def test_a_wrong_password_is_never_shown(factorline, postgres_url, monkeypatch, secret):
    server = urlsplit(postgres_url)
    monkeypatch.setenv(
        "DATABASE_URL", f"postgresql://{secret}{server.hostname}:{server.port}/games?password=hush"
    )
    outcome = await factorline("doctor")
    assert "FAULT  Database" in outcome.text and '"ann"' in outcome.text and "hush" not in outcome.text


@pytest.mark.parametrize("password", ["12/hush", "#hush", "?hush"])
def test_a_password_that_would_pass_for_an_address_is_refused(tmp_path, password):
    with pytest.raises(SettingsError, match="in the password write"):
        load_settings(tmp_path / ".env", {"DATABASE_URL": f"postgresql://ann:{password}@db.invalid/games"})
