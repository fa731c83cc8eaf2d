"""`/practice` and `/progress`."""

import asyncio
from collections.abc import Mapping

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.learning import drill
from bot.learning.drill import CLASS_MINIMUM, QUESTIONS, Drill
from bot.learning.hints import hint_for
from bot.pictures import heatmap
from bot.store import learning, matches
from bot.store.learning import Fact
from cogs.boards.moving import question_text, read_product
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import described
from cogs.ui.screen import GREEN, Block, Button, Screen, route
from cogs.ui.words import counted, fact


def _screen(now: float, state: Drill, news: str | None) -> Screen:
    marks = "".join("🟩" if right else "🟨" for right in state.first_tries[: state.index])
    title = f"the {state.table} times table" if state.table else "times tables"
    heading = f"### Practice: {title}\n{marks}{'⬜' * (QUESTIONS - state.index)}"
    if not state.finished:
        answer = Button(
            "Try again" if state.misses else "Answer", route("drill-ask", state.serial), ButtonStyle.primary
        )
        question = (
            f"-# Question {state.index + 1} of {QUESTIONS}\n## {question_text(*state.questions[state.index])}"
        )
        return Screen([heading, news, question, [answer]])
    time = "" if state.started is None else f" in {counted(round(now - state.started), 'second')}"
    missed = [
        fact(*pair) for pair, right in zip(state.questions, state.first_tries, strict=True) if not right
    ]
    summary = f"**{sum(state.first_tries)} of {QUESTIONS}** right first time{time}. "
    summary += f"Worth another look:\n{chr(10).join(missed)}" if missed else "Perfect! 🎉"
    again = Button(
        "Ten more", route("drill", state.table or 0, int(state.started is not None)), ButtonStyle.primary
    )
    return Screen([heading, news, summary, [again, Button("My progress", route("progress"))]], GREEN)


async def _heat_map(interaction: Interaction, scores: Mapping[Fact, tuple[int, int]]) -> list[Block]:
    focus = drill.to_work_on(scores) if scores else []
    blocks: list[Block] = ["-# For the map itself, I need the Attach Files permission here."]
    if place.abilities(interaction).attach:
        blocks = [await asyncio.to_thread(heatmap.draw, scores, focus=focus)]
    if not scores:
        return [
            *blocks,
            "Nothing here yet. Tap **Practise** for ten questions, and the map starts to fill in.",
        ]
    right, asked = (sum(counts) for counts in zip(*scores.values(), strict=True))
    advice = (
        f"**Work on next:** {', '.join(fact(*pair, conceal=True) for pair in focus)}"
        if focus
        else "All known!"
    )
    return [*blocks, f"{right} of {counted(asked, 'answer')} right first time.\n{advice}"]


class Practice(Cog):
    @app_commands.command(description="Ten private times-table questions, picked for you")
    @described(table="Just one table, from 1 to 12", timed="Show how long the ten took")
    async def practice(
        self,
        interaction: Interaction,
        table: app_commands.Range[int, 1, 12] | None = None,
        timed: bool = False,
    ) -> None:
        await self.begin(interaction, table or 0, timed)

    @action("drill")
    async def begin(self, interaction: Interaction, table: int, timed: int) -> None:
        state = await self.app.write(
            lambda tx: drill.begin(tx, interaction.user.id, table or None, bool(timed))
        )
        await replies.show(interaction, _screen(self.app.clock(), state, None))

    @action("drill-ask")
    async def ask(self, interaction: Interaction, serial: int) -> None:
        state = await self.app.read(lambda tx: drill.current(tx, interaction.user.id, serial))
        title, question = (
            f"Question {state.index + 1} of {QUESTIONS}",
            question_text(*state.questions[state.index]),
        )
        await replies.ask(interaction, route("drill-answer", serial), title, question, "Your answer")

    @action("drill-answer")
    async def answer(self, interaction: Interaction, serial: int) -> None:
        given = read_product(replies.typed(interaction))
        before, after = await self.app.write(lambda tx: drill.answer(tx, interaction.user.id, serial, given))
        a, b = before.questions[before.index]
        if given == a * b:
            news = f"✅ Yes, {fact(a, b)}!"
        elif after.index == before.index:
            news = f"Not quite. {hint_for(a, b)}"
        else:
            news = f"That's a tricky one: **{fact(a, b)}**. It will come round again."
        await replies.show(interaction, _screen(self.app.clock(), after, news))

    @app_commands.command(description="A private map of the facts that you know")
    @described(whose=("Yours, or for a host the whole class's", {"mine": "mine", "class": "the class's"}))
    async def progress(self, interaction: Interaction, whose: str = "mine") -> None:
        await (self._class_progress(interaction) if whose == "class" else self.own_progress(interaction))

    @action("progress")
    async def own_progress(self, interaction: Interaction) -> None:
        tallies = await self.app.read(lambda tx: learning.tallies(tx.db, interaction.user.id))
        scores = {pair: (tally.correct, tally.asked) for pair, tally in tallies.items()}
        practise = [Button("Practise", route("drill", 0, 0), ButtonStyle.primary)]
        await replies.show(
            interaction, Screen(["### Your times tables", *await _heat_map(interaction, scores), practise])
        )

    async def _class_progress(self, interaction: Interaction) -> None:
        guild, user = place.require_server(interaction, "A class's map shows"), interaction.user.id
        mine = await self.app.read(lambda tx: matches.open_for(tx.db, user))
        hosting = any(match.has_teams and (match.host, match.guild) == (user, guild) for match in mine)
        if not (hosting or interaction.permissions.manage_guild):
            raise Refusal(
                "The class's map is for the host of a team game, and those with Manage Server. "
                "See your own with `/progress`."
            )
        learners, scores = await self.app.scan(lambda tx: learning.class_totals(tx.db, guild))
        if learners < CLASS_MINIMUM:
            raise Refusal(
                f"The class's map shows once {CLASS_MINIMUM} members have shared some answers. "
                f"So far: {learners}. They can share with `/settings share_progress`, then try `/practice`."
            )
        heading = f"### The class's times tables\n-# Totals from {learners} members who chose to share."
        await replies.show(interaction, Screen([heading, *await _heat_map(interaction, scores)]))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Practice(bot))
