import codecs
import re
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.settings import Settings, SettingsError, load_settings

TOKEN = "s3cret.Abc-def_123"
EXAMPLE = (Path(__file__).parents[3] / ".env.example").read_text(encoding="utf-8")
NAMES = re.findall(r"^#?([A-Z_]+)=", EXAMPLE, re.MULTILINE)


@pytest.fixture
def load(tmp_path):
    def load(content, **environ):
        path = tmp_path / ".env"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(path, environ)

    return load


def test_a_missing_file_or_a_folder_gives_the_defaults(tmp_path):
    assert load_settings(tmp_path / ".env", {}) == load_settings(tmp_path, {}) == Settings()


def test_the_example_lists_every_setting_at_its_default(load):
    assert len(NAMES) == len(fields(Settings))
    assert load(EXAMPLE) == load(re.sub(r"#(?=[A-Z_]+=)", "", EXAMPLE)) == Settings()


def test_the_environment_wins_unless_it_is_empty(load):
    loaded = load("WORKERS=many\nWORKERS=2\nMONITOR_PORT=9000", WORKERS="3", MONITOR_PORT=" ")
    assert (loaded.workers, loaded.monitor_port) == (3, 9000)


def test_quotes_and_line_ends_left_on_environment_values_are_dropped(load):
    assert load("", DISCORD_TOKEN=f'"Bot {TOKEN}"\r').token == TOKEN


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_editors_file_is_read(load, encoding, line_end):
    text = line_end.join([f"DISCORD_TOKEN={TOKEN}", "", "# Gàidhlig", "WORKERS=2"])
    assert load(text.encode(encoding)) == Settings(token=TOKEN, workers=2)
    with pytest.raises(SettingsError, match="line 5"):
        load(f"{text}{line_end}oops".encode(encoding))


def test_a_file_that_is_not_marked_text_is_told_why(load):
    appended = codecs.BOM_UTF16_LE + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le")
    for data in (EXAMPLE.encode() + appended, EXAMPLE.encode("utf-32"), EXAMPLE.encode("utf-16-be")):
        with pytest.raises(SettingsError, match=r", line \d+: .*zero bytes.*Save it as UTF-8") as refusal:
            load(data)
        assert TOKEN not in str(refusal.value)


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN=' {} '",
        "DISCORD_TOKEN=“{}”",
        "export DISCORD_TOKEN={}",
        "set DISCORD_TOKEN={}",
        '$env:DISCORD_TOKEN = "{}"',
        "  DISCORD_TOKEN \t= {}  ",
        "DISCORD_TOKEN=\u00a0{}\u200b",
        "DISCORD_TOKEN=Bot {}",
        "discord_token={} # mine",
        "DISCORD_TOKEN=\nDISCORD_TOKEN={0}\nDISCORD_TOKEN='{0}'",
        "DISCORD_TOKEN={}\nTOKEN=another-programs\nDATABASE_USER=another-programs",
    ],
)
def test_the_token_is_read_as_people_write_it(load, line):
    assert load(line.format(TOKEN)) == Settings(token=TOKEN)


@pytest.mark.parametrize(
    ("line", "attribute", "value"),
    [
        ("DATABASE_URL=sqlite:////var/lib/my games.db", "database_url", "sqlite:////var/lib/my games.db"),
        (r"DATABASE_URL=sqlite:///C:\bots\new.db", "database_url", r"sqlite:///C:\bots\new.db"),
        ("DATABASE_URL=sqlite:///~/a.db", "database_url", f"sqlite:///{Path.home()}/a.db"),
        ("DATABASE_URL=sqlite+aiosqlite:///a.db", "database_url", "sqlite:///a.db"),
        ("DATABASE_URL=postgres://me:pw@db:5432/games", "database_url", "postgresql://me:pw@db:5432/games"),
        ("DATABASE_URL=postgresql:///games?host=/run", "database_url", "postgresql:///games?host=/run"),
        ("SHARD_COUNT=8\nSHARD_IDS=0", "shard_ids", (0,)),
        ("SHARD_COUNT=8\nSHARD_IDS=0-3", "shard_ids", (0, 1, 2, 3)),
        ("SHARD_COUNT=8\nSHARD_IDS=[7, 0 - 1, 1]", "shard_ids", (0, 1, 7)),
        ("SHARD_COUNT=8", "shard_count", 8),
        ("REQUESTS_PER_SECOND=12.5", "requests_per_second", 12.5),
        ("MONITOR_HOST=[::1]", "monitor_host", "::1"),
        ("MONITOR_HOST=localhost", "monitor_host", "localhost"),
        ("LOG_LEVEL=debug", "log_level", "DEBUG"),
        ("LOG_LEVEL=Ｄｅｂｕｇ.", "log_level", "DEBUG"),
        ("DATABASE_URL=sqlite:////srv/C#/Ann's.db", "database_url", "sqlite:////srv/C#/Ann's.db"),
        ("LOG_LEVEL=warn", "log_level", "WARNING"),
    ],
)
def test_values_are_normalised(load, line, attribute, value):
    assert getattr(load(line), attribute) == value


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("{}", "NAME=value"),
        ("DISCORD_TOKEN: {}", "NAME=value"),
        ('DISCORD_TOKEN="{}\nLOG_LEVEL="info"', "Close them"),
        ('DISCORD_TOKEN={}"', "Copy it again"),
        ("DISCORD_TOKEN={} mine", "Copy it again"),
        ("DISCORD_TOKEN={}…", "Copy it again"),
        ("DISCORD_TOKEN=${{SECRET}}", "in full"),
        ("DISCORD_TOKEN=your-token", "placeholder"),
        ("DISCORD_TOKEN=<your token>", "placeholder"),
        ("DISCORD_TOKEN=YOUR_BOT_TOKEN_HERE", "placeholder"),
        ("DISCORD_TOKEN=xxx.xxx.xxx", "placeholder"),
        ("DISCORD_TOKN={}", "Did you mean DISCORD_TOKEN"),
        ("BOT_TOKEN={}", "Did you mean DISCORD_TOKEN"),
        ("WORKERS=3", "line 1"),
        ("DATABASE_URL=mysql://me:{}@db/games", "sqlite:///"),
        ("DATABASE_URL=sqlite://games.db", "three slashes"),
        ("DATABASE_URL=postgresql://me:{}/x@db/games", "%2F"),
        (r'DATABASE_URL="sqlite:///C:\bots\new.db"', "write / in paths"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_IDS=0-2\nSHARD_COUNT=2", "from 0 to 1"),
        ("SHARD_IDS=3-1\nSHARD_COUNT=4", "rising range"),
        ("SHARD_COUNT=0", "whole number"),
        ("MONITOR_PORT=65536", "1 to 65535"),
        ("MONITOR_PORT={}", "whole number"),
        ("MONITOR_HOST=localhost:9000", "MONITOR_PORT"),
        ("REQUESTS_PER_SECOND=0.0", "above 0"),
        ("REQUESTS_PER_SECOND=1,200", "such as"),
        ("REQUESTS_PER_SECOND=nan", "above 0"),
        ("SHARD_COUNT=2 ; two", "comment"),
        ("LOG_LEVEL=loud", "DEBUG"),
    ],
)
def test_an_error_names_the_line_and_the_cure_but_no_secret(load, line, advice):
    with pytest.raises(SettingsError, match=r"\.env, line 3: ") as raised:
        load("WORKERS=2\n\n" + line.format(TOKEN))
    assert advice in str(raised.value)
    assert "s3cret" not in str(raised.value).lower()


@pytest.mark.parametrize("comment", [" # games", "\t#see docs/hosting.md", '  # it\'s "mine"?'])
@pytest.mark.parametrize("quote", ["", '"'])
def test_a_comment_is_dropped_in_the_environment_as_in_the_file(load, comment, quote):
    server = "postgresql://me:pw@db/games?sslmode=require&options=-c%20a%3Db&pgbouncer=true"
    for url in ("sqlite:///games.db", server):
        values = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": url, "WORKERS": "2", "MONITOR_PORT": ""}
        typed = {name: f"{quote}{value}{quote}{comment}" for name, value in values.items()}
        in_file = load("\n".join(map("=".join, typed.items())))
        assert load("", **typed) == in_file == Settings(token=TOKEN, database_url=url, workers=2)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite:///games.db?timeout=30", "options"),
        ("sqlite:///games.db;timeout=30", "options"),
        ("sqlite:///games.db?timeout=30 # games", "options"),
        (":memory:", "in memory"),
        ("sqlite://:memory:", "in memory"),
        ("sqlite:///:memory:", "in memory"),
        ("sqlite+aiosqlite:///file:games?mode=memory&uri=true", "in memory"),
        ("sqlite:///games.db#games", "comment"),
        ("sqlite:///games #2.db", "comment"),
        ("sqlite:///games.db ; games", "comment"),
        ("sqlite:///file:games.db", "prefix"),
        ("sqlite:/// games.db", "space"),
        ('sqlite:///games.db"', "stray quote"),
        ("sqlite:///games.db;", "semicolon"),
        ("sqlite:///$HOME/games.db", "variable"),
        ("sqlite:///my%20games.db", "%20"),
        ("sqlite:///data/", "folder"),
        ("sqlite:///.", "folder"),
        ("sqlite:///~", "folder"),
        ("sqlite:///~factorline.db", "home folder"),
    ],
)
def test_what_would_make_a_stray_file_is_refused_by_name(load, url, cause):
    with pytest.raises(SettingsError, match=f"DATABASE_URL .*{cause}"):
        load("", DATABASE_URL=url)


@pytest.mark.parametrize("name", ["games.db?timeout=30", "games.db # games", ":memory:"])
def test_an_oddly_named_file_from_an_earlier_release_is_still_used(load, tmp_path, name):
    (tmp_path / name).touch()
    url = f"sqlite:///{tmp_path / name}"
    assert load("", DATABASE_URL=url).database_url == url


def test_an_error_in_the_environment_says_so(load):
    with pytest.raises(SettingsError, match="environment: WORKERS"):
        load("", WORKERS="-1")


def test_a_path_in_an_unknown_encoding_is_not_guessed(load):
    with pytest.raises(SettingsError, match=r"line 1.*UTF-8"):
        load("DATABASE_URL=sqlite:///Gàidhlig.db".encode("cp1252"))


def test_a_file_that_notepad_renamed_is_pointed_out(tmp_path):
    (tmp_path / ".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    with pytest.raises(SettingsError, match="Rename"):
        load_settings(tmp_path / ".env", {})
    assert load_settings(tmp_path / ".env", {"DISCORD_TOKEN": TOKEN}).token == TOKEN


@pytest.mark.parametrize("name", [".env.example", "env.txt", "env", ".env.local", "bot.env", "token.txt"])
@pytest.mark.parametrize("line", ["DISCORD_TOKEN={}", "{}"])
def test_a_token_in_another_file_is_pointed_out(load, tmp_path, name, line):
    (tmp_path / name).write_text(f"{EXAMPLE}\nDISCORD_TOKEN=your-token")
    assert load("") == Settings()
    (tmp_path / name).write_text(line.format(f"{'M' * 24}.{'G' * 6}.s3cret{'a' * 32}"), encoding="utf-16")
    with pytest.raises(SettingsError, match=f"{name} has a token.*Move") as refusal:
        load("")
    assert "s3cret" not in str(refusal.value)
    assert load(f"DISCORD_TOKEN={TOKEN}").token == TOKEN


def test_a_token_left_in_the_example_too_is_warned_of(load, tmp_path, caplog):
    (tmp_path / ".env.example").write_text(f"DISCORD_TOKEN={TOKEN}")
    load(f"DISCORD_TOKEN={TOKEN}")
    assert "git would share" in caplog.text and TOKEN not in caplog.text


def test_secrets_stay_out_of_the_repr():
    assert TOKEN not in repr(Settings(token=TOKEN, database_url=f"postgresql://me:{TOKEN}@db/games"))


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(content=st.binary() | st.builds("{}={}".format, st.sampled_from(NAMES), st.text()))
def test_any_file_gives_settings_or_a_settings_error(load, content):
    try:
        assert isinstance(load(content), Settings)
    except SettingsError as error:
        assert ", line " in str(error)
