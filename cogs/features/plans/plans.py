"""A player's conditional moves, which only they ever see."""

from discord import ButtonStyle

from bot import limits
from bot.client import Factorline, Interaction
from bot.errors import Stale
from bot.features.plans.keeping import Plan, planner_of
from bot.locales import _, ngettext
from bot.matches.actions.finding import ById
from bot.matches.lines import Walk
from cogs.features.plans import analysis
from cogs.features.plans.analysis import show_analysis
from cogs.match.presenter import move_button
from cogs.match.screens.buttons import analysis_buttons
from cogs.ui import phone, replies
from cogs.ui.actions import Cog, action
from cogs.ui.paging import Cutter
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, choices, lines, pager, route, small

_ROOM = 330
"""In pixels, for the lines and their small print."""


def _nothing_planned(plan: Plan) -> str:
    return _(
        "You have no replies planned. If your opponent plays a move that you expect, I can play your reply "
        "at once. Save a line on the analysis board, or type their move, your reply and so on: "
        "`/{game} plan moves:{example}`",
        game=plan.match.game,
        example=planner_of(plan.match).example,
    )


def _line_in_words(plan: Plan, walk: Walk) -> str:
    labels = analysis.move_labels(plan.match, walk)
    opening = [_("You play **{move}**.", move=labels.pop(0))] if walk.seats[0] == plan.seat else []
    replies = [
        _("Then if {move}, **{reply}**.", move=move, reply=reply)
        if index
        else _("If they play {move}, I play **{reply}**.", move=move, reply=reply)
        for index, (move, reply) in enumerate(zip(labels[::2], labels[1::2], strict=True))
    ]
    return " ".join([*opening, *replies])


def _listed(plan: Plan, walks: list[Walk]) -> list[str | None]:
    small_print = _(
        "I reply for you at once. Any other move, or a takeback, drops a line. Lines: {count} of {most}.",
        count=len(plan.lines),
        most=limits.PLANNED_LINES,
    )
    listed = (f"**{plan.lines.index(walk) + 1}.** {_line_in_words(plan, walk)}" for walk in walks)
    return [lines(*listed), small(small_print)]


def _first_move(plan: Plan) -> list[Button]:
    """That of the line just saved, if it is theirs to make now."""
    if plan.saved is None or plan.saved.seats[0] != plan.seat:
        return []
    move = plan.saved.moves[0]
    label = _("Play {move} now", move=plan.match.kind.label(move, conceal=True))
    return [move_button(plan.match, move, label, ButtonStyle.success)]


def _screen(plan: Plan, note: str | None, page: int = 0) -> Screen:
    """A line that has just been saved brings its own page."""
    cutter = Cutter(width=phone.WIDTH_IN_A_FRAME)
    match, every = plan.match, cutter.pages(plan.lines, lambda walks: _listed(plan, walks), _ROOM)
    page = next((number for number, walks in enumerate(every) if plan.saved in walks), page)
    page = min(page, last := len(every) - 1)
    heading = _("### ✅ Plan saved") if plan.saved else _("### Your plan")
    replaced = ngettext(
        "It takes the place of {count} line that had another reply to the same move.",
        "It takes the place of {count} lines that had another reply to the same move.",
        plan.replaced,
    )
    removals = [
        Button(
            _("Remove line {number}", number=number), route("plan-drop", match.id, match.version, walk.code())
        )
        for number, walk in enumerate(plan.lines, start=1)
        if walk in every[page]
    ]
    return Screen(
        [
            lines(heading, note, replaced if plan.replaced else None),
            *(_listed(plan, every[page]) if plan.lines else [_nothing_planned(plan)]),
            pager(page, last, lambda to: route("plan-page", match.id, to)),
            [*_first_move(plan), *analysis_buttons(match)],
            *choices(_("Remove a line…"), removals, most_buttons=2),
        ]
    )


async def show_plan(interaction: Interaction, ref: ById, typed: str | None = None) -> None:
    """For a game's `plan` command. It first saves the line that was typed, if any."""
    plans, who = interaction.client.app.plans, actor(interaction)
    plan = await (plans.look(who, ref) if typed is None else plans.save_typed(who, ref, typed))
    await replies.show(interaction, _screen(plan, None))


class Plans(Cog):
    @action("plan")
    async def plan(self, interaction: Interaction, match_id: int) -> None:
        await show_plan(interaction, ById(match_id))

    @action("plan-page")
    async def page(self, interaction: Interaction, match_id: int, page: int) -> None:
        plan = await self.app.plans.look(actor(interaction), ById(match_id))
        await replies.show(interaction, _screen(plan, None, page))

    @action("plan-save")
    async def save(self, interaction: Interaction, match_id: int, version: int, code: str) -> None:
        who, ref = actor(interaction), ById(match_id, version)
        try:
            plan = await self.app.plans.save_tried(who, ref, code)
        except Stale:
            await show_analysis(interaction, await self.app.plans.analyse(who, ref))
        else:
            await replies.show(interaction, _screen(plan, None))

    @action("plan-drop")
    async def remove(self, interaction: Interaction, match_id: int, version: int, code: str) -> None:
        who = actor(interaction)
        try:
            plan, note = await self.app.plans.remove(who, ById(match_id, version), code), _("Line removed.")
        except Stale:
            plan = await self.app.plans.look(who, ById(match_id))
            note = _("The game has moved on, so nothing was removed. This is your plan now.")
        await replies.show(interaction, _screen(plan, note))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Plans(bot))
