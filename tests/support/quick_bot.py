"""The bot, less the work that costs most and comes out the same every time."""

import sys
from importlib import import_module

from sqlalchemy import event

from bot.client import Factorline, extensions
from bot.store.sqlite import SQLite

# Now, before any test has registered a game of its own.
_EXTENSIONS = {name: import_module(name) for name in extensions()}


class _SharedStatements(dict):
    """SQLAlchemy's cache of compiled SQL, less the first part of each key: one engine's own dialect."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_SQLITE_STATEMENTS = _SharedStatements()


def _never_wait_for_the_disk(connection, _record):
    """Only a power cut could tell."""
    connection.execute("PRAGMA synchronous=OFF")


class QuickFactorline(Factorline):
    """A module that needs the whole start overrides the `bot_type` fixture. Processes take no short cuts."""

    def __init__(self, app, http_trace=None):
        super().__init__(app, http_trace)
        if isinstance(backend := app.database._backend, SQLite):
            backend._engine.update_execution_options(compiled_cache=_SQLITE_STATEMENTS)
            event.listen(backend._engine, "connect", _never_wait_for_the_disk)

    async def load_extension(self, name):
        """discord.py would run the module's source again for each bot."""
        module = sys.modules[name] = _EXTENSIONS[name]
        await module.setup(self)

    async def register_commands(self):
        """In English alone, which is all that simcord's people type."""
        translator = self.tree.translator
        await self.tree.set_translator(None)
        try:
            await super().register_commands()
        finally:
            await self.tree.set_translator(translator)
