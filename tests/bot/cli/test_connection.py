import asyncio
import errno
import shutil
import ssl
import subprocess
from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.cli.connection import DISCORD_ERRORS, explain
from tests.support.loopback.api import Api
from tests.support.loopback.server import BotExited, Loopback
from tests.support.loopback.world import Refusal

TOO_LONG = {"0": {"description": {"_errors": [{"code": "BASE_TYPE_BAD_LENGTH", "message": "Too long."}]}}}


def answered(status, body, path="/users/@me"):
    response = SimpleNamespace(status=status, reason="Reason", url=f"https://discord.invalid{path}")
    return discord.HTTPException(response, body)


def rejected_commands():
    @discord.app_commands.command(description="Play")
    async def play(interaction): ...

    refusal = answered(400, {"code": 50035, "message": "Invalid Form Body", "errors": TOO_LONG})
    return discord.app_commands.CommandSyncFailure(refusal, [play])


def without_gateway(cause):
    error = discord.GatewayNotFound()
    error.__cause__ = cause
    return error


def not_yet_valid():
    error = ssl.SSLCertVerificationError()
    error.verify_code, error.verify_message = 9, "certificate is not yet valid"
    return error


@pytest.mark.parametrize(
    ("error", "words", "lasting"),
    [
        (rejected_commands(), "'play'", True),
        (rejected_commands(), "Too long", True),
        (answered(403, {"code": 50001, "message": "Missing Access"}, "/commands"), "slash commands", True),
        (answered(400, {"code": 30034, "message": "Max creates"}, "/commands"), "tomorrow", False),
        (answered(503, "<html>\n" * 1000, "/commands"), "having trouble", False),
        (answered(403, "<html>Blocked"), "proxy", False),
        (answered(429, "<html>Banned"), "limiting", False),
        (discord.RateLimited(600), "limiting", False),
        (without_gateway(answered(401, {"code": 0, "message": "Unauthorized"})), "DISCORD_TOKEN", True),
        (without_gateway(answered(502, "")), "502", False),
        (discord.ConnectionClosed(None, shard_id=0, code=4013), "intents", True),
        (discord.PrivilegedIntentsRequired(0), "intents", True),
        (not_yet_valid(), "clock", False),
        (TimeoutError(), "Check the network", False),
        (aiohttp.ServerDisconnectedError(), "Check the network", False),
        (OSError(errno.ENOSPC, "No space left on device"), "No space", False),
    ],
)
def test_the_real_cause_is_named_on_one_line(error, words, lasting):
    fault = explain(error)
    assert isinstance(error, DISCORD_ERRORS)
    assert (words in fault.text, fault.lasting) == (True, lasting), fault.text
    assert "\n" not in fault.text
    assert ("network" in fault.text) == ("network" in words)


async def failure_of_https(context):
    def answer_in_plain_text(_reader, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        writer.close()

    server = await asyncio.start_server(answer_in_plain_text, "127.0.0.1", 0, ssl=context)
    async with server, aiohttp.ClientSession() as session:
        with pytest.raises(DISCORD_ERRORS) as raised:
            await session.get(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
    return explain(raised.value)


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_an_untrusted_certificate_lasts(tmp_path):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=proxy -keyout key.pem -out cert.pem"
    await asyncio.to_thread(subprocess.run, command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    fault = await failure_of_https(context)
    assert fault.lasting and "signed certificate" in fault.text and "SSL_CERT_FILE" in fault.text


async def test_a_broken_handshake_is_named_and_may_pass():
    fault = await failure_of_https(None)
    assert not fault.lasting and "TLS" in fault.text


async def test_rejected_commands_stop_the_bot_for_good_before_it_identifies(tmp_path, monkeypatch):
    async def reject(api, request):
        raise Refusal(400, 50035, "Invalid Form Body")

    monkeypatch.setattr(Api, "_put_commands", reject)
    async with Loopback() as stand_in:
        with pytest.raises(BotExited, match="rejected the bot's slash commands") as exited:
            await stand_in.start_bot(tmp_path)
        assert not stand_in.gateway.sessions
    assert exited.value.exit_code == 2 and "Traceback" not in exited.value.output
