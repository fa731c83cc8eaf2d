"""What this process is showing to people right now. Losing it costs at most a repeated message."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import LRUCache

from bot.matches.model import Match
from bot.matches.snapshot import Snapshot

_BOARDS_KEPT = 2000
_OFFERS_KEPT = 1000


@dataclass(eq=False, slots=True)
class Answer:
    """A message about a match that is on its way to Discord."""

    revision: int
    delivered: bool = False


class OnScreen:
    def __init__(self) -> None:
        self._answers: dict[int, list[Answer]] = {}
        self._shown = LRUCache[int, tuple[int, Hashable]](_BOARDS_KEPT)
        self._offered = LRUCache[tuple[int, int], int](_OFFERS_KEPT)
        self._newest = LRUCache[int, int](_BOARDS_KEPT)
        """For each match, the highest revision that any answer has set out to show."""
        self._ended = LRUCache[int, int](_BOARDS_KEPT)

    @contextmanager
    def answering(self, match: Match) -> Iterator[Answer]:
        answer, answers = Answer(match.revision), self._answers.setdefault(match.id, [])
        answers.append(answer)
        self._newest[match.id] = max(match.revision, self._newest.get(match.id, 0))
        try:
            yield answer
        finally:
            answers.remove(answer)
            self._ended[match.id] = self.answers_ended(match.id) + 1
            if not answers:
                del self._answers[match.id]

    def is_answering(self, match_id: int) -> bool:
        return match_id in self._answers

    def answers_ended(self, match_id: int) -> int:
        """A count that is good only for seeing whether it has changed."""
        return self._ended.get(match_id, 0)

    def is_newest(self, match: Match) -> bool:
        """Whether no answer in this process has had a later revision to show."""
        return self._newest.get(match.id) == match.revision

    def newer_on_its_way(self, match: Match) -> bool:
        return any(not each.delivered and each.revision > match.revision for each in self._answers[match.id])

    def note(self, snapshot: Snapshot, message: int) -> None:
        self._shown[snapshot.match.id] = message, snapshot.appearance

    def forget(self, match_id: int) -> None:
        self._shown.pop(match_id, None)

    def is_current(self, snapshot: Snapshot) -> bool:
        """Whether the live board is known to show just this."""
        match = snapshot.match
        return not match.repost and self._shown.get(match.id) == (match.board, snapshot.appearance)

    def first_offer(self, user: int, match: Match) -> bool:
        """True only once for each turn that waits for this user."""
        if self._offered.get((user, match.id)) == match.version:
            return False
        self._offered[user, match.id] = match.version
        return True
