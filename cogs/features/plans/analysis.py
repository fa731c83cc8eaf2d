"""The analysis board: the game's own controls, on a private board where nothing counts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.features.plans.analysis import Analysis
from bot.learning.facts import Problem
from bot.learning.hints import question_text, read_product
from bot.locales import _
from bot.matches.actions.finding import ById
from bot.matches.lines import Walk
from bot.matches.model import Match
from cogs.match.presenter import MatchView
from cogs.match.surfaces.choice import surface_of
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.lessons import missed_in_a_game
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Menu, Screen, Style, by_need, lines, route, small

_TRIES_LISTED = 4


def _route(name: str, analysis: Analysis, *more: object, undoing: int = 0) -> str:
    return route(name, analysis.match.id, analysis.match.version, analysis.tried.code(undoing=undoing), *more)


def _for_trying(analysis: Analysis, buttons: Iterable[Button]) -> list[Button]:
    """Turns moves and steps into tries. Any other button would act on the real match, so it is left out."""
    match = analysis.match
    tries = {
        route(real, match.id, match.version, ""): name for real, name in (("play", "try"), ("step", "tried"))
    }
    return [
        # Grey, so that they can't be taken for the real board's.
        replace(
            button,
            route=_route(name, analysis, button.route.removeprefix(prefix)),
            style=ButtonStyle.secondary,
        )
        for button in buttons
        for prefix, name in tries.items()
        if button.route.startswith(prefix)
    ]


def _control(analysis: Analysis, block: Block) -> Block:
    if isinstance(block, Menu):
        return replace(block, options=_for_trying(analysis, block.options))
    return _for_trying(analysis, block) if isinstance(block, list) else block


def _next_move(view: MatchView, analysis: Analysis, step: str) -> tuple[str, str | None, list[Block]]:
    """What to do, any advice that the controls could do without, and the controls."""
    state = analysis.imagined.state
    if state.outcome is None:
        prompt, controls = view.controls(step, conceal=analysis.conceal)
        side = view.who(state.to_move) if view.style is Style.WORDS else view.badge(state.to_move)
        call = _("Try a move for {player}.", player=side)
        tries = [_control(analysis, each) for each in controls]
        return (call, small(prompt), tries) if view.is_routine() else (f"{call} {prompt}", None, tries)
    if state.outcome.winner is None:
        verdict = _("🔍 **That would be a draw.**")
    else:
        verdict = _("🔍 **{player} would win.**", player=view.who(state.outcome.winner))
    return f"{verdict} {view.outcome()}", None, []


def _planning(analysis: Analysis) -> tuple[str | None, list[Button]]:
    if analysis.planner is None:
        return None, []
    kept = Button(_("My plan ({count})", count=analysis.lines_kept), route("plan", analysis.match.id))
    buttons = [kept] if analysis.lines_kept else []
    if analysis.tried.ends_in_reply_by(analysis.planner):
        return None, [Button(_("Save as plan"), _route("plan-save", analysis), ButtonStyle.primary), *buttons]
    return _("Try their move and your reply, and you can save them as a plan."), buttons


def _screen(view: MatchView, analysis: Analysis, step: str, way_back: Sequence[Button]) -> Screen:
    match, tried, step = analysis.match, analysis.tried, "" if analysis.moved_on else step
    conceal = analysis.conceal
    board = view.board_in_play(step, conceal=conceal) if step else view.board(conceal=conceal)
    call, advice, controls = _next_move(view, analysis, step)
    tip, planning = _planning(analysis)
    extras = [] if analysis.imagined.state.outcome else _for_trying(analysis, view.extras())
    steps_back = [
        Button(_("Undo"), _route("tried", analysis, "", undoing=1)),
        Button(_("Start over"), route("analysis", match.id)),
    ]
    back = [*(steps_back if tried.moves else ()), *way_back]
    moved_on = _("The game has moved on, so that tap did nothing. Here is the new position.")
    heading, latest = (
        _("### Analysis board"),
        moved_on if analysis.moved_on else small(_latest_tries(match, tried)),
    )
    # A phone opens a message at its foot, so what sets this apart from the real board goes under it.
    now = lines(_("🔍 **Nothing here is played.**"), latest, call, advice, small(tip))
    blocks = [heading, board, now, *controls, back, [*extras, *planning]]
    return view.screen(blocks, by_need(latest, small(tip), heading, advice))


def _latest_tries(match: Match, tried: Walk) -> str:
    labels = move_labels(match, tried)
    return " → ".join(labels if len(labels) <= _TRIES_LISTED else ["…", *labels[-_TRIES_LISTED:]])


def move_labels(match: Match, walk: Walk) -> list[str]:
    """Without products, they are short and safe in quiz mode."""
    return [match.kind.label(move, conceal=True) for move in walk.moves]


async def show_analysis(interaction: Interaction, analysis: Analysis, step: str = "") -> None:
    view = await MatchView.for_reader(interaction, analysis.imagined)
    way_back = surface_of(interaction, analysis.match).way_back(analysis.match, _("Close"))
    await replies.show(interaction, _screen(view, analysis, step, way_back))


class AnalysisBoard(Cog):
    @action("analysis")
    async def open(self, interaction: Interaction, match_id: int) -> None:
        await show_analysis(interaction, await self.app.plans.analyse(actor(interaction), ById(match_id)))

    @action("tried")
    async def tried(
        self, interaction: Interaction, match_id: int, version: int, code: str, step: str
    ) -> None:
        analysis = await self.app.plans.analyse(actor(interaction), ById(match_id, version), code)
        await show_analysis(interaction, analysis, step)

    @action("try")
    async def try_(self, interaction: Interaction, match_id: int, version: int, code: str, move: str) -> None:
        analysis = await self.app.plans.analyse(actor(interaction), ById(match_id, version), code, move)
        if (question := analysis.question) is None:
            await show_analysis(interaction, analysis)
            return
        await replies.ask(
            interaction,
            _route("try-sum", analysis, move),
            _("Work it out"),
            question_text(question.a, question.b),
            _("Your answer"),
            again=_route("try", analysis, move),
        )

    @action("try-sum")
    async def answer(
        self, interaction: Interaction, match_id: int, version: int, code: str, move: str
    ) -> None:
        ref, product = ById(match_id, version), read_product(replies.typed(interaction))
        analysis = await self.app.plans.analyse(actor(interaction), ref, code, move, product)
        if (question := analysis.question) is None:
            await show_analysis(interaction, analysis)
            return
        buttons = [
            Button(_("Try again"), _route("try", analysis, move), ButtonStyle.primary),
            Button(_("Try another move"), _route("tried", analysis, "")),
        ]
        missed = await missed_in_a_game(interaction, Problem(question.a, question.b), buttons)
        await replies.show(interaction, missed)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(AnalysisBoard(bot))
