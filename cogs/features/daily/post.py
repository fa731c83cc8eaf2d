"""The daily puzzle's public post. It shows the puzzle and who has solved it, but never a move."""

from collections.abc import Sequence
from itertools import groupby

from discord import ButtonStyle

from bot.features.daily.model import Post, Puzzle, Solver
from bot.locales import _, day_in_words, listing, ngettext
from bot.matches.game.days import date_of
from bot.people.person import mention
from cogs.match.presenter import presenter_of
from cogs.ui.screen import Button, Screen, lines, route, small
from cogs.ui.style import Style

_NAMED = 20


def puzzle_post(post: Post, puzzle: Puzzle, *, pictures: bool) -> Screen:
    presenter = presenter_of(puzzle.game.key).in_style(Style(post.style).possible(pictures=pictures))
    assert puzzle.game.daily is not None
    streak = ngettext("🔥 Server streak: **{count} day**", "🔥 Server streak: **{count} days**", post.streak)
    return Screen(
        [
            lines(_("### 🧩 Puzzle of the day"), small(day_in_words(date_of(post.day)))),
            presenter.board(puzzle.state, (), conceal=False),
            lines(puzzle.game.daily.task(puzzle.state, post.day), small(_("Only you will see your moves."))),
            [Button(_("Solve it"), route("puzzle-day", post.day), ButtonStyle.primary)],
            lines(*_solvers(post.solvers), streak if post.streak else None),
        ]
    )


def _solvers(solvers: Sequence[Solver]) -> list[str]:
    if not solvers:
        return [_("Be the first on today's list!")]
    rows = [
        ngettext(
            "✅ **{count} try:** {players}",
            "✅ **{count} tries:** {players}",
            tries,
            players=listing(mention(solver.user) for solver in alike),
        )
        for tries, alike in groupby(solvers[:_NAMED], lambda solver: solver.tries)
    ]
    if others := len(solvers[_NAMED:]):
        rows.append(
            ngettext("{count} more person has solved it.", "{count} more people have solved it.", others)
        )
    return rows
