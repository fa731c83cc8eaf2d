"""`/practice`."""

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.learning.drill import Drill, Grade, Marking
from bot.learning.facts import QuestionKind, topic
from bot.learning.reading import read_tables
from bot.locales import N_, _, ngettext
from cogs.features.practice import questions
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import described
from cogs.ui.parts import PlayPart
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Button, Screen, Style, lines, route, small


async def _show(interaction: Interaction, marking: Marking) -> None:
    drill = marking.drill
    chosen = drill.tables or drill.kind is not QuestionKind.MULTIPLY
    about = topic(drill.tables, drill.kind) if chosen else _("Picked for you")
    squares = None if await place.own_style(interaction) is Style.WORDS else questions.squares(drill)
    top = lines(_("### Practice"), small(about), squares, _score(drill) if drill.is_scored else None)
    ask = route("drill-ask", drill.serial)
    same = route("drill-of", ",".join(map(str, drill.tables)), drill.kind, int(drill.started is not None))
    if questions.is_teaching(marking):
        onwards, skip = route("drill-lesson", drill.serial), Button(_("Ten more"), same)
        screen = Screen(
            [top, *await questions.lesson(interaction, marking, again=ask, onwards=onwards, skip=skip)]
        )
    elif drill.finished:
        row = [Button(_("Ten more"), same, ButtonStyle.primary), Button(_("My progress"), route("progress"))]
        screen = Screen(
            [top, questions.feedback(marking), questions.another_look(drill) or _("Perfect! 🎉"), row], GREEN
        )
    else:
        screen = Screen(
            [top, questions.feedback(marking), [Button(_("Next questions"), ask, ButtonStyle.primary)]]
        )
    await replies.show(interaction, screen)


def _score(drill: Drill) -> str:
    right, asked = len(drill.marked(Grade.RIGHT)), len(drill.problems)
    if drill.seconds is None:
        return _("**{right} of {asked}** right first time.", right=right, asked=asked)
    return ngettext(
        "**{right} of {asked}** right first time in {count} second.",
        "**{right} of {asked}** right first time in {count} seconds.",
        drill.seconds,
        right=right,
        asked=asked,
    )


async def _ask(interaction: Interaction, drill: Drill) -> None:
    form, again = route("drill-answer", drill.serial), route("drill-ask", drill.serial)
    total = len(drill.problems)
    done = total - len(drill.marked(Grade.WAITING))
    await questions.ask(interaction, drill, form, again=again, done=done, total=total)


class Drills(Cog, PlayPart):
    def pastimes(self) -> list[Button]:
        return [Button(_("Practice"), route("drill", 0, 0), emoji="✏️")]

    @app_commands.command(description=N_("Ten private times-table questions, picked for you"))
    @described(
        tables=N_("Only these tables, like 7, or 6, 7 and 8, or 2-5"),
        kind=(N_("What kind of question (multiply unless you choose)"), questions.KINDS),
        table=N_("Just one table, from 1 to 12"),
        timed=N_("Show how long the ten took"),
    )
    async def practice(
        self,
        interaction: Interaction,
        tables: str | None = None,
        kind: str = QuestionKind.MULTIPLY.value,
        table: app_commands.Range[int, 1, 12] | None = None,
        timed: bool = False,
    ) -> None:
        wanted = {*(read_tables(tables) if tables else ()), *([table] if table else ())}
        await self._begin(interaction, tuple(sorted(wanted)), QuestionKind(kind), timed)

    @action("drill")
    async def begin(self, interaction: Interaction, table: int, timed: int) -> None:
        await self._begin(interaction, (table,) if table else (), QuestionKind.MULTIPLY, bool(timed))

    @action("drill-of")
    async def begin_of(self, interaction: Interaction, tables: str, kind: str, timed: int) -> None:
        await self._begin(interaction, read_tables(tables) if tables else (), QuestionKind(kind), bool(timed))

    async def _begin(
        self, interaction: Interaction, tables: tuple[int, ...], kind: QuestionKind, timed: bool
    ) -> None:
        drill = await self.app.practice.begin_drill(actor(interaction), tables, kind, timed=timed)
        await _ask(interaction, drill)

    @action("drill-ask")
    async def ask(self, interaction: Interaction, serial: int) -> None:
        await _ask(interaction, await self.app.practice.drill(actor(interaction), serial))

    @action("drill-answer")
    async def answer(self, interaction: Interaction, serial: int) -> None:
        typed = questions.typed(interaction) or replies.typed(interaction)
        await _show(interaction, await self.app.practice.answer_drill(actor(interaction), serial, typed))

    @action("drill-lesson")
    async def lesson(self, interaction: Interaction, serial: int) -> None:
        drill = await self.app.practice.drill(actor(interaction), serial, to_answer=False)
        await _show(interaction, Marking(drill))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Drills(bot))
