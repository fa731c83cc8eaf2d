"""What a board says about the latest event that was no move. These are facts, worded when they are shown."""

from msgspec import Struct

from bot.people.actor import Permission


class _Remark(Struct, frozen=True, omit_defaults=True, tag_field="code"):
    pass


class OfferWithdrawn(_Remark, frozen=True, tag="offer-withdrawn"):
    kind: str


class OfferDeclined(_Remark, frozen=True, tag="offer-declined"):
    kind: str


class OffersLapsed(_Remark, frozen=True, tag="offers-lapsed"):
    """The game went on without an answer."""

    kinds: tuple[str, ...]


class TakenBack(_Remark, frozen=True, tag="taken-back"):
    moves: int = 1


class VoteTied(_Remark, frozen=True, tag="vote-tied"):
    moves: int | None
    """None if the number would give away something that the side holds."""


class VoteWon(_Remark, frozen=True, tag="vote-won"):
    votes: int
    total: int


class NoThread(_Remark, frozen=True, tag="no-thread"):
    lacking: Permission | None = None


class ThreadLocked(_Remark, frozen=True, tag="thread-locked"):
    pass


class Foreseen(_Remark, frozen=True, tag="foreseen"):
    """The computer has proved how the game ends with best play."""

    computer_wins: bool | None
    """None for a draw."""


class OrdersStopped(_Remark, frozen=True, tag="orders-stopped"):
    reason: str


Remark = (
    Foreseen
    | OrdersStopped
    | OfferWithdrawn
    | OfferDeclined
    | OffersLapsed
    | TakenBack
    | VoteTied
    | VoteWon
    | NoThread
    | ThreadLocked
)
