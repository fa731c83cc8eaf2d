"""`/practice` and `/progress`."""

import asyncio

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.learning import drill
from bot.learning.drill import QUESTIONS, Drill
from bot.learning.hints import fact, hint_for, question_text, read_product
from bot.learning.service import Scores
from bot.locales import N_, _, ngettext, series
from bot.pictures import heatmap
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import described
from cogs.ui.place import actor
from cogs.ui.screen import GREEN, Block, Button, Screen, lines, route, small


def _numbered(state: Drill) -> str:
    return _("Question {number} of {last}", number=state.index + 1, last=QUESTIONS)


def _screen(now: float, state: Drill, news: str | None) -> Screen:
    marks = "".join("🟩" if right else "🟨" for right in state.first_tries[: state.index])
    title = (
        _("Practice: the {table} times table", table=state.table)
        if state.table
        else _("Practice: times tables")
    )
    heading = f"### {title}\n{marks}{'⬜' * (QUESTIONS - state.index)}"
    if not state.finished:
        label = _("Try again") if state.misses else _("Answer")
        question = lines(small(_numbered(state)), f"## {question_text(*state.questions[state.index])}")
        return Screen(
            [heading, news, question, [Button(label, route("drill-ask", state.serial), ButtonStyle.primary)]]
        )
    again = Button(
        _("Ten more"), route("drill", state.table or 0, int(state.started is not None)), ButtonStyle.primary
    )
    return Screen(
        [heading, news, _summary(now, state), [again, Button(_("My progress"), route("progress"))]], GREEN
    )


def _summary(now: float, state: Drill) -> str:
    right = sum(state.first_tries)
    score = _("**{right} of {asked}** right first time.", right=right, asked=QUESTIONS)
    if state.started is not None:
        score = ngettext(
            "**{right} of {asked}** right first time in {count} second.",
            "**{right} of {asked}** right first time in {count} seconds.",
            round(now - state.started),
            right=right,
            asked=QUESTIONS,
        )
    missed = [
        fact(*pair)
        for pair, was_right in zip(state.questions, state.first_tries, strict=True)
        if not was_right
    ]
    return f"{score} " + (lines(_("Worth another look:"), *missed) if missed else _("Perfect! 🎉"))


async def _heat_map(interaction: Interaction, scores: Scores) -> list[Block]:
    focus = drill.to_work_on(scores) if scores else []
    picture: Block = small(_("For the map itself, I need the Attach Files permission here."))
    if place.abilities(interaction).attach:
        picture = await asyncio.to_thread(heatmap.draw, scores, focus=focus)
    if not scores:
        return [
            picture,
            _("Nothing here yet. Tap **Practise** for ten questions, and the map starts to fill in."),
        ]
    right, asked = (sum(counts) for counts in zip(*scores.values(), strict=True))
    total = ngettext(
        "{right} of {count} answer right first time.",
        "{right} of {count} answers right first time.",
        asked,
        right=right,
    )
    facts = series(fact(*pair, conceal=True) for pair in focus)
    return [picture, lines(total, _("**Work on next:** {facts}", facts=facts) if focus else _("All known!"))]


class Practice(Cog):
    @app_commands.command(description=N_("Ten private times-table questions, picked for you"))
    @described(table=N_("Just one table, from 1 to 12"), timed=N_("Show how long the ten took"))
    async def practice(
        self,
        interaction: Interaction,
        table: app_commands.Range[int, 1, 12] | None = None,
        timed: bool = False,
    ) -> None:
        await self.begin(interaction, table or 0, timed)

    @action("drill")
    async def begin(self, interaction: Interaction, table: int, timed: int) -> None:
        state = await self.app.learning.begin_drill(actor(interaction), table or None, timed=bool(timed))
        await replies.show(interaction, _screen(self.app.clock(), state, None))

    @action("drill-ask")
    async def ask(self, interaction: Interaction, serial: int) -> None:
        state = await self.app.learning.drill(actor(interaction), serial)
        form, again = route("drill-answer", serial), route("drill-ask", serial)
        question = question_text(*state.questions[state.index])
        await replies.ask(interaction, form, _numbered(state), question, _("Your answer"), again=again)

    @action("drill-answer")
    async def answer(self, interaction: Interaction, serial: int) -> None:
        given = read_product(replies.typed(interaction))
        before, after = await self.app.learning.answer_drill(actor(interaction), serial, given)
        a, b = before.questions[before.index]
        if given == a * b:
            news = _("✅ Yes, {fact}!", fact=fact(a, b))
        elif after.index == before.index:
            news = _("Not quite. {hint}", hint=hint_for(a, b))
        else:
            news = _("That's a tricky one: **{fact}**. It will come round again.", fact=fact(a, b))
        await replies.show(interaction, _screen(self.app.clock(), after, news))

    @app_commands.command(description=N_("A private map of the facts that you know"))
    @described(
        whose=(N_("Yours, or for a host the whole class's"), {"mine": N_("mine"), "class": N_("the class's")})
    )
    async def progress(self, interaction: Interaction, whose: str = "mine") -> None:
        await (self._class_progress(interaction) if whose == "class" else self.own_progress(interaction))

    @action("progress")
    async def own_progress(self, interaction: Interaction) -> None:
        heat_map = await _heat_map(interaction, await self.app.learning.progress(actor(interaction)))
        practise = [Button(_("Practise"), route("drill", 0, 0), ButtonStyle.primary)]
        await replies.show(interaction, Screen([_("### Your times tables"), *heat_map, practise]))

    async def _class_progress(self, interaction: Interaction) -> None:
        found = await self.app.learning.class_progress(actor(interaction))
        source = ngettext(
            "Totals from {count} member who chose to share.",
            "Totals from {count} members who chose to share.",
            found.learners,
        )
        heading = lines(_("### The class's times tables"), small(source))
        await replies.show(interaction, Screen([heading, *await _heat_map(interaction, found.scores)]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Practice(bot))
