"""Matches, and whatever else has a game's options, as the JSON in a `body` column.

A game's own options are stored among the shared ones, and a match's `Play` at its top level.
"""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.matches.game.game import GameOptions
from bot.matches.game.registry import GAMES
from bot.matches.model import Match, Status
from bot.matches.play import Checkpoint, Play
from bot.matches.rows import older_bodies
from bot.store.sql import encode

_FORM = 2
"""Bodies without this mark are from release 0.1.0."""

Fields = dict[str, Any]


def fields_of(stored: Struct) -> Fields:
    fields: Fields = msgspec.to_builtins(stored, str_keys=True)
    fields["options"] |= fields.pop("game_options")
    fields["form"] = _FORM
    return fields


def game_options_in(fields: Fields) -> GameOptions:
    return msgspec.convert(fields["options"], GAMES[fields["game"]].options_type)


def encode_match(match: Match) -> str:
    fields = fields_of(replace(match, play=None))
    if play := match.play:
        fields |= {"rules_version": play.rules_version, "setup": play.setup, "log": play.log}
        if match.status is Status.ACTIVE and not match.is_damaged and (checkpoint := play.checkpoint()):
            fields |= {"position": checkpoint.packed, "seal": checkpoint.seal}
    return encode(fields)


def decode_match(body: str) -> Match:
    fields: Fields = msgspec.json.decode(body)
    if "form" not in fields:
        older_bodies.update_match(fields)
    match = msgspec.convert(fields | {"game_options": {}}, Match, str_keys=True)
    play: Play | None = None
    if "setup" in fields:
        log = tuple(fields.get("log", ()))
        checkpoint = Checkpoint(fields.get("position", []), fields["seal"]) if "seal" in fields else None
        play = Play(match.kind, fields["rules_version"], fields["setup"], log, checkpoint)
    return replace(match, game_options=game_options_in(fields), play=play)
