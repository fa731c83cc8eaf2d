"""Homework as learners meet it: its post, their list, and its questions."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.features.classes.homework import HomeworkGone, Task
from bot.features.classes.model import Class, Homework, HomeworkStatus
from bot.learning.drill import Marking
from bot.locales import _, ngettext
from bot.locales.languages import in_language
from cogs.features.classes.invitation import inviting_strangers
from cogs.features.classes.mine import pace_choice
from cogs.features.classes.words import about, due, task_line, title
from cogs.features.practice import questions
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, GREY, Block, Button, Screen, lines, route, small
from cogs.ui.speech import in_public
from cogs.ui.words import when

_LISTED = 4
_WELL_DONE = 0.8
_HARD = 0.5


def do_button(work: Homework) -> Button:
    return Button(_("Do homework"), route("homework", work.id), ButtonStyle.primary)


def homework_screen(group: Class, work: Homework) -> Screen:
    """Its public post."""
    with in_language(group.language):
        heading = _("### 📝 Homework for {name}", name=title(group))
        if group.closed is not None:
            return Screen([lines(heading, _("This class is closed."))], GREY)
        return Screen(
            [
                lines(heading, about(work, public=True), _("Due {when}.", when=when(work.due))),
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


def _handed_in(task: Task, *, briefly: bool = False) -> str:
    right, tries = task.hand_in.correct, task.hand_in.first_tries
    if task.standing is HomeworkStatus.LATE:
        opening = _("✅ Handed in, marked as late.")
    else:
        opening = _("🎉 Handed in!") if right >= _WELL_DONE * tries else _("✅ Handed in.")
    score = _("**{right} of {asked}** right first time.", right=right, asked=tries)
    if briefly:
        return f"{opening} {score}"
    once = small(_("A fact counts only the first time that it comes.")) if task.hand_in.repeats else None
    if right < _HARD * tries:
        kind = _("These are hard for now, and you kept going. `/practice` will bring them round again.")
        return lines(f"{opening} {kind}", small(score), once)
    return lines(f"{opening} {score}", once)


def _saved(task: Task) -> str:
    return _(
        "**{asked} of {questions}** done, and saved.",
        asked=task.hand_in.asked,
        questions=task.homework.questions,
    )


async def _screen(interaction: Interaction, task: Task, marking: Marking | None) -> Screen:
    work, is_open = task.homework, task.hand_in.finished is None
    heading, resume = _("### Homework for {name}", name=title(task.group)), route("homework", work.id)
    if marking and questions.is_teaching(marking):
        skip = Button(_("Next questions") if is_open else _("Finish"), route("homework-skip", work.id))
        onwards_to = route("homework-lesson", work.id)
        lesson = await questions.lesson(interaction, marking, again=resume, onwards=onwards_to, skip=skip)
        return Screen([lines(heading, _saved(task) if is_open else _handed_in(task, briefly=True)), *lesson])
    blocks: list[Block] = [
        lines(heading, small(about(work))),
        lines(_saved(task), small(due(task))) if is_open else _handed_in(task),
        questions.feedback(marking) if marking else None,
    ]
    if is_open:
        return Screen([*blocks, [Button(_("Next questions"), resume, ButtonStyle.primary)]])
    onwards = [
        Button(_("Other homework"), route("homework-list")),
        Button(_("My progress"), route("class-mine", task.group.id)),
    ]
    if task.member.shares_pace is None:
        question, agree = pace_choice(task.group.id, None)
        return Screen([*blocks, onwards, question, [agree]], GREEN)
    return Screen([*blocks, onwards], GREEN)


@asynccontextmanager
async def _taking_down_if_gone(interaction: Interaction) -> AsyncIterator[None]:
    """A post of release 0.2.0 is not known until someone taps it."""
    try:
        yield
    except HomeworkGone:
        if interaction.guild_id and not place.from_private_panel(interaction):
            async with in_public(interaction):
                gone = Screen([_("This homework was withdrawn.")], GREY)
            await replies.update(interaction, gone)
        raise


class DoingHomework(Cog):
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
        await self._ask(interaction, homework_id, skipping=False)

    @action("homework-skip")
    async def skip_second_tries(self, interaction: Interaction, homework_id: int) -> None:
        await self._ask(interaction, homework_id, skipping=True)

    @action("homework-lesson")
    async def lesson(self, interaction: Interaction, homework_id: int) -> None:
        task, drill = await self.app.classes.look_at_homework(actor(interaction), homework_id)
        await replies.show(interaction, await _screen(interaction, task, Marking(drill) if drill else None))

    async def _ask(self, interaction: Interaction, homework_id: int, *, skipping: bool) -> None:
        async with _taking_down_if_gone(interaction), inviting_strangers(interaction):
            task, drill = await self.app.classes.resume_homework(
                actor(interaction), homework_id, skipping=skipping
            )
            if drill is None:
                await replies.show(interaction, await _screen(interaction, task, None))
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
        await replies.show(interaction, await _screen(interaction, task, marking))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(DoingHomework(bot))
