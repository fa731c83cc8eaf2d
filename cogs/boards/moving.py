"""A person's move from a tap or a command, and whatever follows it: the board, a question or a receipt."""

from collections.abc import Callable
from typing import Any

from discord import ButtonStyle

from bot.client import Interaction
from bot.errors import Refusal
from bot.learning.hints import hint_for
from bot.matches import moves
from bot.matches.model import Match, Question
from bot.matches.snapshot import Snapshot
from bot.store.transaction import Transaction
from cogs.boards import answers
from cogs.boards.answers import Target
from cogs.boards.presenter import move_button
from cogs.boards.registry import PRESENTERS
from cogs.ui import replies
from cogs.ui.screen import GREEN, Button, Screen, choices, route
from cogs.ui.words import fact
from rules.errors import AmbiguousMove
from rules.typed import Sum, read_sum


async def play(
    interaction: Interaction, target: Target, read: Callable[[Match], Any], version: int | None = None
) -> None:
    user = interaction.user.id
    await play_with(
        interaction, target, lambda tx, match: moves.choose(tx, match, user, read(match)), version
    )


async def play_with(
    interaction: Interaction,
    target: Target,
    decide: Callable[[Transaction, Match], Match],
    version: int | None = None,
) -> None:
    """`decide` runs once the user is known to be the one to move."""
    user, seen = interaction.user.id, []

    def as_mover(tx: Transaction, match: Match) -> Match:
        moves.require_mover(match, user, version)
        seen.append(match)
        return decide(tx, match)

    try:
        taken = await answers.change(interaction, target, as_mover)
    except AmbiguousMove as doubt:
        match, label = seen[-1], PRESENTERS[seen[-1].game].label
        buttons = [
            move_button(match, move, label(match.state, move, conceal=False)) for move in doubt.candidates
        ]
        await replies.show(interaction, Screen([str(doubt), *choices("Pick one…", buttons)]))
        return
    question = taken.match.questions.get(user)
    if question and question.move:
        await ask_product(interaction, taken.match, question)
    else:
        await _moved(interaction, taken, seen[-1])


async def _moved(interaction: Interaction, taken: Snapshot, before: Match, praise: str = "") -> None:
    match = taken.match
    if match.ballot and match.version == before.version:
        move = match.kind.rules.read_move(match.ballot.votes[interaction.user.id])
        chosen = PRESENTERS[match.game].label(match.state, move, conceal=False)
        receipt = f"🗳️ You voted for **{chosen}**. To change your vote, pick another move."
        await replies.show(interaction, Screen([praise, receipt], GREEN))
        return
    await answers.answer(interaction, taken, praise or "✅ Done. The board has your move.")
    await answers.offer_next(interaction, match)


def question_text(a: int, b: int) -> str:
    return f"What is {a} × {b}?"


async def ask_product(interaction: Interaction, match: Match, question: Question) -> None:
    answer = route("answer", match.id, question.a, question.b)
    await replies.ask(
        interaction, answer, "Work it out", question_text(question.a, question.b), "Your answer"
    )


def read_product(text: str) -> int:
    given = read_sum(text.strip().removeprefix("="))
    product = given.answer if isinstance(given, Sum) else given
    if product is None:
        raise Refusal("I couldn't read that as a number, so it doesn't count as a try. Answer in digits.")
    return product


async def give_product(
    interaction: Interaction,
    target: Target,
    given: int,
    expected: tuple[int, int] | None = None,
    pose: Callable[[Transaction, Match], Match] | None = None,
) -> None:
    """Answers the open question. `pose` opens one first, for a move that was typed with its product."""
    user, seen = interaction.user.id, []

    def decide(tx: Transaction, match: Match) -> Match:
        seen.append(pose(tx, match) if pose else match)
        return moves.answer(tx, seen[-1], user, given, expected)

    taken = await answers.change(interaction, target, decide)
    question = seen[-1].questions[user]
    a, b = question.a, question.b
    if user in taken.match.questions:
        again = Button("Try again", route("ask", taken.match.id), ButtonStyle.primary)
        await replies.show(
            interaction, Screen([f"Not quite. {hint_for(a, b)}\n**{question_text(a, b)}**", [again]])
        )
    elif given == a * b:
        await _moved(interaction, taken, seen[-1], f"✅ Yes, {fact(a, b)}!")
    else:
        reveal = f"That's a tricky one: **{fact(a, b)}**. You lose nothing, so play on!"
        await _moved(interaction, taken, seen[-1], reveal)
        if not (replies.from_private_panel(interaction) or taken.match.version == seen[-1].version):
            await replies.tell(interaction, reveal)
