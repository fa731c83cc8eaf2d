"""`/leaderboard`."""

from functools import partial

from discord import app_commands

from bot.client import Factorline, Interaction
from bot.features.records.service import Leaderboard
from bot.locales import N_, _
from bot.locales.signs import separator
from bot.matches.game.registry import LADDERS
from bot.matches.ratings import PROVISIONAL_GAMES
from bot.matches.rows.results import LeaderboardRow
from bot.people.person import mention
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.options import described
from cogs.ui.place import actor
from cogs.ui.screen import Button, Screen, lines, pager, route, rows, small

_PAGE = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _is_established(standing: LeaderboardRow) -> bool:
    return standing.rated_games >= PROVISIONAL_GAMES


def _standing(standing: LeaderboardRow, asker: int) -> str:
    medal = _MEDALS.get(standing.place) if _is_established(standing) else None
    rating = f"**{standing.rating}**" if _is_established(standing) else f"{standing.rating} 🌱"
    line = f"{medal or f'**{standing.place}.**'} {mention(standing.user)}{separator()}{rating}"
    return f"{line} " + _("← you") if standing.user == asker else line


def _screen(board: Leaderboard, page: int, asker: int) -> Screen:
    ladder, ranking = board.ladder, board.standings
    last = max(0, len(ranking) - 1) // _PAGE
    page = min(page, last)
    shown = ranking[page * _PAGE : (page + 1) * _PAGE]
    listed = [_standing(standing, asker) for standing in shown] or [
        _("Nobody has played a rated game here yet.")
    ]
    mine = next((standing for standing in ranking if standing.user == asker), None)
    if mine and mine not in shown:
        listed += ["…", _standing(mine, asker)]
        shown.append(mine)
    absent = _(
        "{player} isn't on this list. A rated game gets you on, unless `/settings` says no.",
        player=mention(asker),
    )
    provisional = _("🌱 provisional: under {games} games", games=PROVISIONAL_GAMES)
    heading = lines(
        _("### {title} leaderboard", title=LADDERS[ladder]),
        small(_("Page {page} of {pages}", page=page + 1, pages=last + 1)) if last else None,
        None if all(map(_is_established, shown)) else small(provisional),
    )
    others = [
        Button(title, route("ranking", other, 0)) for other, title in LADDERS.items() if other != ladder
    ]
    pages = pager(page, last, lambda to: route("ranking", ladder, to))
    return Screen([heading, lines(*listed, None if mine else small(absent)), pages, *rows(others, 5)])


class Leaderboards(Cog):
    @app_commands.command(description=N_("This server's ranking"))
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @described(game=(N_("Which game (the most played here unless you choose)"), LADDERS))
    async def leaderboard(self, interaction: Interaction, game: str | None = None) -> None:
        board = await self.app.records.leaderboard(actor(interaction), game)
        await replies.share_where_allowed(interaction, partial(_screen, board, 0, interaction.user.id))

    @action("ranking")
    async def page(self, interaction: Interaction, ladder: str, page: int) -> None:
        """Paging is private, so each reader sees their own place."""
        board = await self.app.records.leaderboard(actor(interaction), ladder)
        await replies.show(interaction, _screen(board, page, interaction.user.id))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Leaderboards(bot))
