"""The daily puzzle's public post. It shows the puzzle and who has solved it, but never a move."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from discord import ButtonStyle

from bot.errors import Postponed
from bot.features.daily.model import Finisher, Post, PostedPuzzle
from bot.locales import _, day_in_words, listing, ngettext
from bot.locales.languages import in_language
from bot.matches.boards.failures import Undeliverable
from bot.matches.game.days import date_of
from bot.people.person import mention
from cogs.match.presenter import presenter_of
from cogs.ui import place
from cogs.ui.outgoing import MAY_BE_THE_PICTURE, Code, Refused, compose
from cogs.ui.screen import Button, Screen, Style, lines, route, small
from cogs.ui.sending import Sender

_NAMED = 20


def puzzle_post(post: Post, puzzle: PostedPuzzle, *, pictures: bool) -> Screen:
    presenter = presenter_of(puzzle.game.key).in_style(Style(post.style).possible(pictures=pictures))
    assert puzzle.game.daily is not None
    streak = ngettext("🔥 Server streak: **{count} day**", "🔥 Server streak: **{count} days**", post.streak)
    return Screen(
        [
            lines(_("### 🧩 Puzzle of the day"), small(day_in_words(date_of(post.day)))),
            presenter.board(puzzle.state.view(None), (), conceal=False),
            lines(puzzle.game.daily.task(puzzle.state, post.day), small(_("Only you will see your moves."))),
            [Button(_("Solve it"), route("puzzle-day", post.day), ButtonStyle.primary)],
            lines(*_solvers(post.solvers), streak if post.streak else None),
        ]
    )


def _solvers(solvers: Sequence[Finisher]) -> list[str]:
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


_RATIONED_SECONDS = 600


class PuzzleCourier(Sender):
    async def show_puzzle(self, post: Post, puzzle: PostedPuzzle) -> int:
        bot = self._bot
        channel, message = post.feed.channel, post.feed.message
        permissions = place.cached_permissions(bot, channel)
        abilities = place.Abilities.under(permissions, in_thread=False) if permissions else place.Abilities()
        if abilities.cannot_post_without:
            raise Undeliverable("a permission is missing", lacking=abilities.cannot_post_without)

        async def put(pictures: bool) -> int:
            with in_language(post.language):
                draw = partial(compose, bot, post.guild, puzzle_post(post, puzzle, pictures=pictures))
            if message is None:
                return await self.post(channel, draw, ("puzzle", channel, post.day, post.feed.edited))
            await self.edit(channel, message, partial(draw, editing=True))
            return message

        pictures = abilities.attach and post.guild not in bot.uploads_refused
        try:
            return await put(pictures)
        except Refused as refusal:
            if refusal.code == Code.TOO_OLD_TO_EDIT:
                raise Postponed(_RATIONED_SECONDS) from refusal
            if not (pictures and refusal.code in MAY_BE_THE_PICTURE):
                raise
        return await put(False)
