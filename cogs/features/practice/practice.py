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


def _screen(now: float, marking: Marking, style: Style) -> Screen:
    drill = marking.drill
    chosen = drill.tables or drill.kind is not QuestionKind.MULTIPLY
    about = topic(drill.tables, drill.kind) if chosen else _("Picked for you")
    squares = None if style is Style.WORDS else questions.squares(drill)
    top = [lines(_("### Practice"), small(about), squares), *questions.feedback(marking)]
    go_on = [] if drill.finished else [questions.go_on(drill, route("drill-ask", drill.serial))]
    if not drill.is_scored:
        return Screen([*top, go_on])
    same = route("drill-of", ",".join(map(str, drill.tables)), drill.kind, int(drill.started is not None))
    buttons = [Button(_("Ten more"), same, ButtonStyle.primary), Button(_("My progress"), route("progress"))]
    return Screen([*top, _summary(now, drill), go_on, buttons], GREEN)


def _summary(now: float, drill: Drill) -> str:
    right, asked = len(drill.marked(Grade.RIGHT)), len(drill.problems)
    score = _("**{right} of {asked}** right first time.", right=right, asked=asked)
    if drill.started is not None:
        score = ngettext(
            "**{right} of {asked}** right first time in {count} second.",
            "**{right} of {asked}** right first time in {count} seconds.",
            round(now - drill.started),
            right=right,
            asked=asked,
        )
    return f"{score} " + (questions.another_look(drill) or _("Perfect! 🎉"))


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
        marking = await self.app.practice.answer_drill(actor(interaction), serial, typed)
        await replies.show(
            interaction, _screen(self.app.clock(), marking, await place.own_style(interaction))
        )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Drills(bot))
