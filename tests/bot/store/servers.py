"""What may stand between the bot and PostgreSQL: a real PgBouncer, or a network that stalls."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

BOUNCER = """
[databases]
* = host={server.hostname} port={server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 5
; Each transaction gets another session than the one before, if there is one.
server_round_robin = 1
"""
TLS = """
client_tls_sslmode = require
client_tls_key_file = key.pem
client_tls_cert_file = certificate.pem
"""


def _at_port(url, port):
    parts = urlsplit(url)
    return parts._replace(netloc=f"{parts.netloc.rpartition('@')[0]}@127.0.0.1:{port}").geturl()


def make_certificate(folder):
    """Self-signed, for 127.0.0.1."""
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run(f"{request} {files}".split(), cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"


@asynccontextmanager
async def pgbouncer(url, certificate=None):
    """Gives the URL of the same database through a pooler in transaction mode."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip("no PgBouncer")
    server = urlsplit(url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "users").write_text(f'"{server.username}" "{server.password}"\n')
        (folder / "ini").write_text(BOUNCER.format(server=server, port=port) + (TLS if certificate else ""))
        if certificate:
            shutil.copytree(certificate.parent, folder, dirs_exist_ok=True)
        # It refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        for path in (folder, *folder.iterdir()) if user else ():  # noqa: ASYNC240
            shutil.chown(path, user)
        process = await asyncio.create_subprocess_exec(program, "-q", "ini", cwd=folder, user=user)
        try:
            await _until_listening(port)
            yield _at_port(url, port)
        finally:
            process.kill()
            await process.wait()


async def _until_listening(port):
    async with asyncio.timeout(10):
        while True:
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                return
            await asyncio.sleep(0.01)


class Proxy:
    """Passes bytes on until it stalls. Then it keeps them, and closes nothing, until it is woken."""

    def __init__(self, url):
        self._target = url
        self._awake = asyncio.Event()
        self._awake.set()
        self._trigger = None
        self._writers, self._relays = [], []
        self.stalled = asyncio.Event()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = _at_port(self._target, self._server.sockets[0].getsockname()[1]) + "?sslmode=disable"
        return self

    async def __aexit__(self, *error):
        self._server.close()
        self.cut()
        self.wake()
        await asyncio.gather(*self._relays)

    def stall(self, at=None):
        """At once, or just before the next message with these bytes would be passed on."""
        self._trigger = at
        if at is None:
            self._awake.clear()
            self.stalled.set()

    def wake(self):
        self._awake.set()

    def cut(self):
        """Drops the connections that are open now."""
        while self._writers:
            self._writers.pop().close()

    async def _serve(self, reader, writer):
        self._relays.append(asyncio.current_task())
        target = urlsplit(self._target)
        answers, requests = await asyncio.open_connection(target.hostname, target.port)
        self._writers += [writer, requests]
        await asyncio.gather(self._relay(reader, requests), self._relay(answers, writer))

    async def _relay(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if self._trigger and self._trigger in data:
                    self.stall()
                await self._awake.wait()
                writer.write(data)
        await self._awake.wait()
        writer.close()
