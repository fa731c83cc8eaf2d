"""How a drill looks, whether it is a learner's own or homework: its form, how that went, and its lessons."""

from typing import Any, cast

from discord import ButtonStyle, ui

from bot import limits
from bot.client import Interaction
from bot.learning.drill import Drill, Grade, Marking
from bot.learning.facts import QuestionKind
from bot.learning.hints import asked, last_step, solved
from bot.locales import N_, _, ngettext
from cogs.ui import deferral, replies
from cogs.ui.fitting import FORM_LABEL, FORM_PLACEHOLDER, clipped
from cogs.ui.lessons import in_dots
from cogs.ui.screen import Block, Button, Screen, lines, small

KINDS = {
    QuestionKind.MULTIPLY.value: N_("multiply"),
    QuestionKind.DIVIDE.value: N_("divide"),
    QuestionKind.MISSING.value: N_("missing factor"),
    QuestionKind.MIXED.value: N_("mixed"),
}

_SQUARES = {Grade.WAITING: "⬜", Grade.RIGHT: "🟩", Grade.MISSED: "🟨", Grade.MENDED: "🟨", Grade.TOLD: "🟨"}


def _reminder(drill: Drill, index: int) -> str:
    """The form hides the picture, so it repeats the sum."""
    return last_step(drill.problems[index], drill.split(index))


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
        hint = _reminder(drill, index) if drill.marks[index] is Grade.MISSED else None
        example = _("Your answer") if hint else _("Answer, or ? (counts as a miss)")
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


def _unanswered(marking: Marking) -> str | None:
    if not (count := len(marking.unread + marking.blank)):
        return None
    again = ngettext(
        "✏️ {count} answer had no number, so I'll ask again.",
        "✏️ {count} answers had no number, so I'll ask again.",
        count,
    )
    if marking.drill.is_scored:
        return again
    return lines(again, small(_("Not sure? Type **?**. It counts as a miss, and I'll show you how.")))


def feedback(marking: Marking) -> str:
    """What came of this form alone. Beside a lesson there is room only for a second try."""
    drill = marking.drill
    right = (
        marking.marked(Grade.MENDED) if is_teaching(marking) else marking.marked(Grade.RIGHT, Grade.MENDED)
    )
    missed = 0 if drill.is_scored else len(marking.marked(Grade.MISSED))
    later = ngettext(
        "💡 {count} was not quite right. We'll look at it after these questions.",
        "💡 {count} were not quite right. We'll look at them after these questions.",
        missed,
    )
    ticks = (f"✅ {solved(drill.problems[index])}" for index in right)
    return lines(*ticks, later if missed else None, _unanswered(marking))


def is_teaching(marking: Marking) -> bool:
    return bool(marking.marked(Grade.TOLD)) or (marking.drill.is_scored and not marking.drill.finished)


async def lesson(
    interaction: Interaction, marking: Marking, *, again: str, onwards: str, skip: Button | None
) -> list[Block]:
    """One fact: the answer that they have just missed again, or else the next miss to try.

    The route `again` must open the form, and `onwards` show the drill as it stands.
    """
    drill, told = marking.drill, marking.marked(Grade.TOLD)
    index = (told or drill.form)[0]
    problem, split = drill.problems[index], drill.split(index)
    if told:
        heading, note = solved(problem), _("It will come round again.")
        row = [Button(_("Got it"), onwards, ButtonStyle.primary)]
    else:
        more = len(drill.marked(Grade.MISSED)) - 1
        heading = asked(problem)
        note = (
            ngettext("{count} more to look at after this.", "{count} more to look at after this.", more)
            if more
            else ""
        )
        row = [Button(_("Try again"), again, ButtonStyle.primary), *([skip] if skip else [])]
    return [
        lines(None if told else feedback(marking), f"## {'📌' if told else '💡'} {heading}"),
        await in_dots(interaction, problem, split),
        lines(f"**{last_step(problem, split, told=bool(told))}**", small(note)),
        row,
    ]


def another_look(drill: Drill) -> str | None:
    missed = [solved(drill.problems[index]) for index in drill.marked(Grade.MENDED, Grade.TOLD)]
    return lines(_("Worth another look:"), *missed) if missed else None
