"""How a drill looks, whether it is a learner's own or homework: its form, and how the form went."""

from typing import Any, cast

from discord import ButtonStyle, ui

from bot import limits
from bot.client import Interaction
from bot.learning.drill import Drill, Grade, Marking
from bot.learning.facts import Problem, QuestionKind
from bot.learning.hints import asked, hint_steps, solved
from bot.locales import N_, _
from cogs.ui import deferral, replies
from cogs.ui.fitting import FORM_LABEL, FORM_PLACEHOLDER, clipped
from cogs.ui.screen import Button, Screen, lines, small

KINDS = {
    QuestionKind.MULTIPLY.value: N_("multiply"),
    QuestionKind.DIVIDE.value: N_("divide"),
    QuestionKind.MISSING.value: N_("missing factor"),
    QuestionKind.MIXED.value: N_("mixed"),
}

_DESCRIPTION_ROOM = 100
_SQUARES = {Grade.WAITING: "⬜", Grade.RIGHT: "🟩", Grade.MISSED: "🟨", Grade.MENDED: "🟨", Grade.TOLD: "🟨"}


def _is_second_tries(drill: Drill) -> bool:
    return not drill.marked(Grade.WAITING)


def _short_hint(problem: Problem) -> str | None:
    steps = hint_steps(problem)
    return next((hint for hint in (" ".join(steps), steps[-1]) if len(hint) <= _DESCRIPTION_ROOM), None)


def go_on(drill: Drill, route: str) -> Button:
    label = _("Try again") if _is_second_tries(drill) else _("Next questions")
    return Button(label, route, ButtonStyle.primary)


async def ask(
    interaction: Interaction, drill: Drill, route: str, *, again: str, done: int, total: int
) -> None:
    """The drill's next form, which the route's action reads with `typed`. `done` of `total` came before.

    A form can't follow a deferral. Then they get a button with the route `again`, which must open it.
    """
    await deferral.take_over(interaction)
    if interaction.response.is_done():
        answer = Button(_("Answer"), again, ButtonStyle.primary)
        await replies.show(interaction, Screen([_("Your questions are ready."), [answer]]))
        return
    new = sum(drill.marks[index] is Grade.WAITING for index in drill.form)
    if new > 1:
        title = _("Questions {first}–{last} of {total}", first=done + 1, last=done + new, total=total)
    else:
        title = _("Question {number} of {last}", number=done + 1, last=total) if new else _("Second try")
    modal = ui.Modal(title=clipped(title, FORM_LABEL), custom_id=route)
    for index in drill.form:
        problem = drill.problems[index]
        hint = _short_hint(problem) if drill.marks[index] is Grade.MISSED else None
        example = _("Your answer") if hint else _("Your answer, or ? for a hint")
        field: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=str(index),
            placeholder=clipped(example, FORM_PLACEHOLDER),
            max_length=20,
            required=False,
        )
        modal.add_item(ui.Label(text=asked(problem), description=hint, component=field))
    # The router answers it by its id, so discord.py must not keep it.
    modal.stop()
    await interaction.response.send_modal(modal)


def typed(interaction: Interaction) -> dict[int, str]:
    """By each problem's index."""
    fields = (label["component"] for label in cast(dict[str, Any], interaction.data)["components"])
    found = {int(each["custom_id"]): each["value"] or "" for each in fields if each["custom_id"].isdigit()}
    for text in found.values():
        limits.check_length(text)
    return found


def squares(drill: Drill) -> str:
    return "".join(_SQUARES[mark] for mark in drill.marks)


def feedback(marking: Marking) -> list[str | None]:
    """What was settled by this form, and then each miss that has a try left, with its hint."""
    drill, settled, hints = marking.drill, [], []
    for index in marking.tried:
        fact = solved(drill.problems[index])
        if drill.marks[index] is Grade.TOLD:
            settled.append(_("📌 **{fact}** is a tricky one. It will come round again.", fact=fact))
        elif drill.marks[index] is not Grade.MISSED:
            settled.append(f"✅ {fact}")
    for index in marking.unread:
        question = asked(drill.problems[index])
        settled.append(_("✏️ **{question}** needs a number, so I'll ask again.", question=question))
    for index in drill.marked(Grade.MISSED):
        problem = drill.problems[index]
        hints += [_("💡 Not quite: **{question}**", question=asked(problem)), " ".join(hint_steps(problem))]
    later = bool(hints) and drill.marks[drill.form[-1]] is Grade.WAITING
    return [lines(*settled), lines(*hints, small(_("Second tries come at the end.") if later else None))]


def another_look(drill: Drill) -> str | None:
    missed = [solved(drill.problems[index]) for index in drill.marked(Grade.MENDED, Grade.TOLD)]
    return lines(_("Worth another look:"), *missed) if missed else None
