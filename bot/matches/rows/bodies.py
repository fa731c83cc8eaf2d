"""Matches and tournaments as the JSON in a `body` column.

A game's own options are stored among the shared ones, and a match's setup and log at its top level.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.features.tournaments.model import Tournament
from bot.matches.game.game import GameOptions
from bot.matches.game.registry import GAMES
from bot.matches.model import Match
from bot.matches.play import Play
from bot.matches.rows import older_bodies
from bot.store.sql import encode

_FORM = 2
"""Bodies without this mark are from release 0.1.0."""

Fields = dict[str, Any]


def _fields(stored: Match | Tournament) -> Fields:
    fields: Fields = msgspec.to_builtins(stored, str_keys=True)
    fields["options"] |= fields.pop("game_options")
    fields["form"] = _FORM
    return fields


def _game_options(fields: Fields) -> GameOptions:
    return msgspec.convert(fields["options"], GAMES[fields["game"]].options_type)


def encode_match(match: Match) -> str:
    fields = _fields(replace(match, play=None))
    if play := match.play:
        fields |= {"rules_version": play.rules_version, "setup": play.setup, "log": play.log}
    return encode(fields)


def decode_match(body: str) -> Match:
    fields: Fields = msgspec.json.decode(body)
    if "form" not in fields:
        older_bodies.update_match(fields)
    match = msgspec.convert(fields | {"game_options": {}}, Match, str_keys=True)
    play: Play | None = None
    if "setup" in fields:
        play = Play(match.kind, fields["rules_version"], fields["setup"], tuple(fields.get("log", ())))
    return replace(match, game_options=_game_options(fields), play=play)


def encode_tournament(tournament: Tournament) -> str:
    return encode(_fields(tournament))


def decode_tournament(body: str) -> Tournament:
    fields: Fields = msgspec.json.decode(body)
    if "form" not in fields:
        older_bodies.update_tournament(fields)
    tournament = msgspec.convert(fields | {"game_options": {}}, Tournament)
    return replace(tournament, game_options=_game_options(fields))
