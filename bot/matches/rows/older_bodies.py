"""Brings the JSON that release 0.1.0 stored to today's form, as it is read.

That release stored sentences, 0 for no server, and negative ids for former players. A migration would have to
rewrite every match before the bot could start.
"""

import re
from typing import Any

import msgspec

from bot.matches import remarks
from bot.matches.export import REASONS
from bot.matches.model import Ending
from bot.matches.remarks import Remark
from bot.people.actor import Permission
from bot.people.person import person_in
from bot.store.sql import guild_in

_ENDINGS = {words: ending for ending, words in REASONS.items()}


def update_match(fields: dict[str, Any]) -> None:
    fields["guild"] = guild_in(fields["guild"])
    fields["rules_version"] = 1
    _update_people(fields, "host")
    for seat in fields["seats"]:
        _update_people(seat, "user")
        _update_people(seat.get("team", {}), "members")
    if result := fields.get("result"):
        result["reason"] = _ENDINGS.get(result["reason"], Ending.PLAYED_OUT).value
    if proposal := fields.get("proposal"):
        fields["proposals"] = [proposal]
    if sentence := fields.get("remark"):
        fields["remark"] = msgspec.to_builtins(_remark(sentence))


def update_tournament(fields: dict[str, Any]) -> None:
    _update_people(fields, "host", "entrants", "withdrawn")
    for pairing in fields.get("pairings", ()):
        _update_people(pairing, "players", "winner")


def _update_people(fields: dict[str, Any], *names: str) -> None:
    for name in names:
        match fields.get(name):
            case int(stored):
                fields[name] = msgspec.to_builtins(person_in(stored))
            case list(several):
                fields[name] = msgspec.to_builtins([person_in(stored) for stored in several])


def _remark(sentence: str) -> Remark | None:
    """None for what real dice counted as, which a board now reads from the log."""
    numbers = [int(number) for number in re.findall(r"[0-9]+", sentence)]
    if offer := re.match(r"The (draw|takeback) was (withdrawn)?", sentence):
        return remarks.OfferWithdrawn(offer[1]) if offer[2] else remarks.OfferDeclined(offer[1])
    if "taken back" in sentence:
        return remarks.TakenBack()
    if "was a tie" in sentence:
        return remarks.VoteTied(*numbers)
    if "move won" in sentence:
        return remarks.VoteWon(*numbers)
    if "was locked" in sentence:
        return remarks.ThreadLocked()
    if "Create Public Threads" in sentence:
        return remarks.NoThread(Permission.CREATE_THREADS)
    if "Send Messages in Threads" in sentence:
        return remarks.NoThread(Permission.SEND_IN_THREADS)
    return remarks.NoThread() if "open a thread" in sentence else None
