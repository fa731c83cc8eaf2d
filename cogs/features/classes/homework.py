"""Homework as learners meet it: its post, their list, and its questions."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.features.classes.homework import Task
from bot.features.classes.model import Class, Homework, HomeworkStatus
from bot.learning.drill import Marking
from bot.locales import _, ngettext
from cogs.features.classes.invitation import inviting_strangers
from cogs.features.classes.words import about, due, my_homework, task_line, title
from cogs.features.practice import questions
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.parts import PlayPart
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Block, Button, Screen, lines, route, small
from cogs.ui.words import when

_LISTED = 8


def do_button(work: Homework) -> Button:
    return Button(_("Do homework"), route("homework", work.id), ButtonStyle.primary)


def homework_screen(group: Class, work: Homework) -> Screen:
    return Screen(
        [
            lines(
                _("### 📝 Homework for {name}", name=title(group)),
                about(work),
                _("Due {when}.", when=when(work.due)),
            ),
            [do_button(work)],
            small(_("It's private. You can stop, and carry on later from here or from `/play`.")),
        ]
    )


def to_do_blocks(tasks: Sequence[Task]) -> list[Block]:
    """What is still in time comes first, so that a backlog can't hide it."""
    ordered = sorted(tasks, key=lambda task: task.standing is HomeworkStatus.OVERDUE)
    blocks: list[Block] = []
    for task in ordered[:_LISTED]:
        blocks += [task_line(task), [do_button(task.homework)]]
    if (more := len(tasks) - _LISTED) > 0:
        blocks.append(small(ngettext("And {count} more.", "And {count} more.", more)))
    return blocks


def _handed_in(task: Task) -> str:
    figures = {"right": task.hand_in.correct, "asked": task.hand_in.asked}
    if task.standing is HomeworkStatus.LATE:
        return _("🎉 Handed in, marked as late. **{right} of {asked}** right first time.", **figures)
    return _("🎉 Handed in! **{right} of {asked}** right first time.", **figures)


def _screen(task: Task, marking: Marking | None) -> Screen:
    work, asked = task.homework, task.hand_in.asked
    blocks: list[Block] = [lines(_("### Homework for {name}", name=title(task.group)), small(about(work)))]
    if marking:
        blocks += questions.feedback(marking)
    if task.hand_in.finished is None:
        saved = _("**{asked} of {questions}** done, and saved.", asked=asked, questions=work.questions)
        blocks.append(lines(saved, small(due(task))))
    else:
        blocks.append(_handed_in(task))
    if marking and not marking.drill.finished:
        return Screen([*blocks, [questions.go_on(marking.drill, route("homework", work.id))]])
    if task.hand_in.finished is None:
        return Screen(
            [*blocks, [Button(_("Next questions"), route("homework", work.id), ButtonStyle.primary)]]
        )
    onwards = [
        Button(_("Other homework"), route("homework-list")),
        Button(_("My progress"), route("progress")),
    ]
    return Screen([*blocks, onwards], GREEN)


class DoingHomework(Cog, PlayPart):
    async def waiting(self, interaction: Interaction) -> list[Block]:
        tasks = await self.app.classes.to_do(actor(interaction))
        return [[my_homework(len(tasks))]] if tasks else []

    @action("homework-list")
    async def list_all(self, interaction: Interaction) -> None:
        listed = to_do_blocks(await self.app.classes.to_do(actor(interaction)))
        nothing: list[Block] = [
            _("No homework is waiting. 🎉"),
            [Button(_("Practise"), route("drill", 0, 0))],
        ]
        await replies.show(interaction, Screen([_("### Your homework"), *(listed or nothing)]))

    @action("homework")
    async def resume(self, interaction: Interaction, homework_id: int) -> None:
        async with inviting_strangers(interaction):
            task, drill = await self.app.classes.resume_homework(actor(interaction), homework_id)
            if drill is None:
                await replies.show(interaction, _screen(task, None))
                return
            await questions.ask(
                interaction,
                drill,
                route("homework-answer", homework_id, drill.serial),
                again=route("homework", homework_id),
                done=task.hand_in.asked,
                total=task.homework.questions,
            )

    @action("homework-answer")
    async def answer(self, interaction: Interaction, homework_id: int, serial: int) -> None:
        typed = questions.typed(interaction)
        task, marking = await self.app.classes.answer_homework(actor(interaction), homework_id, serial, typed)
        await replies.show(interaction, _screen(task, marking))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(DoingHomework(bot))
