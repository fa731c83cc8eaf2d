"""What a tutor's screens and files call the members of a class."""

import re
from collections import Counter
from collections.abc import Mapping

from bot.errors import Refusal
from bot.features.classes.model import Register, Role
from bot.locales import _
from bot.locales.typed_words import folded
from bot.people import names
from bot.store.transaction import Transaction

_MENTION = re.compile(r"<@!?([0-9]+)>")
_BETWEEN = re.compile(r"[,;&]| (?:and|und|et|y|e) ")


def of(tx: Transaction, roll: Register) -> dict[int, str]:
    """Namesakes get their usernames, or the end of their ids, so that no label can pass to another."""
    known = names.load(tx.db, roll.group.guild, [member.user for member in roll.members])
    bearers, labels = Counter(name.casefold() for name in known.values()), {}
    for member in roll.members:
        name = known.get(member.user) or member.handle or str(member.user)
        mark = member.handle or f"…{str(member.user)[-4:]}"
        labels[member.user] = f"{name} ({mark})" if bearers[name.casefold()] > 1 else name
    return labels


def _meant(text: str, labels: Mapping[int, str], roll: Register) -> list[int]:
    wanted = folded(text.strip().removeprefix("@"))
    exact = [
        member.user
        for member in roll.members
        if member.user in labels and wanted in (folded(labels[member.user]), folded(member.handle or "?"))
    ]
    return exact or [user for user, label in labels.items() if folded(label).startswith(f"{wanted} ")]


def read_learners(tx: Transaction, roll: Register, text: str) -> list[int]:
    """Mentions, or names with commas between."""
    learners = roll.having(Role.LEARNER)
    labels = {user: label for user, label in of(tx, roll).items() if user in learners}
    found = [[int(user)] for user in _MENTION.findall(text)]
    rest = _MENTION.sub(" ", text)
    for parts in ([rest], _BETWEEN.split(rest), _BETWEEN.sub(" ", rest).split()):
        named = [_meant(part, labels, roll) for part in parts if part.strip()]
        if all(named):
            break
    found += named
    if not found or not all(len(users) == 1 and users[0] in labels for users in found):
        raise Refusal(
            _("I couldn't match each of those to one learner in this class. Type @ and pick each of them."),
            code="unknown-learners",
        )
    return sorted({users[0] for users in found})
