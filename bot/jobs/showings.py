"""What this process is showing to people right now. Losing it costs at most a repeated message."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.matches.model import Match

_OFFERS_KEPT = 1000


@dataclass(eq=False, slots=True)
class Answer:
    """An interaction's answer that holds a board."""

    revision: int
    delivered: bool = False


class Showings:
    def __init__(self) -> None:
        self._answers: dict[int, list[Answer]] = {}
        self._offered: OrderedDict[tuple[int, int], int] = OrderedDict()

    @contextmanager
    def answering(self, match: Match) -> Iterator[Answer]:
        answer, answers = Answer(match.revision), self._answers.setdefault(match.id, [])
        answers.append(answer)
        try:
            yield answer
        finally:
            answers.remove(answer)
            if not answers:
                del self._answers[match.id]

    def is_answering(self, match_id: int) -> bool:
        return match_id in self._answers

    def newer_on_its_way(self, match: Match) -> bool:
        return any(not each.delivered and each.revision > match.revision for each in self._answers[match.id])

    def first_offer(self, user: int, match: Match) -> bool:
        """True only once for each turn that waits for this user."""
        if self._offered.get((user, match.id)) == match.version:
            return False
        self._offered[user, match.id] = match.version
        if len(self._offered) > _OFFERS_KEPT:
            self._offered.popitem(last=False)
        return True
