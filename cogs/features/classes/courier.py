"""How a class's jobs reach Discord."""

from functools import partial

from bot.client import Factorline
from bot.features.classes.games import GamesOverview
from bot.features.classes.model import Class, Homework, Post, Register
from bot.locales.languages import in_language
from cogs.features.classes.games import games_screen
from cogs.features.classes.homework import homework_screen
from cogs.features.classes.invitation import public_invitation
from cogs.features.classes.words import my_homework, reminder
from cogs.ui.outgoing import compose
from cogs.ui.screen import Screen
from cogs.ui.sending import Sender


class _Courier(Sender):
    async def show_games(self, overview: GamesOverview) -> int:
        games = overview.games
        where = games.guild, games.channel, games.message
        return await self.keep_showing(games_screen(overview), *where, f"class games {games.id}")

    async def show_homework(self, group: Class, work: Homework, post: Post) -> int:
        screen = homework_screen(group, work)
        return await self.keep_showing(screen, group.guild, *post, f"homework {work.id}")

    async def show_invitation(self, roll: Register, post: Post) -> None:
        assert post.message is not None
        draw = partial(compose, self._bot, roll.group.guild, public_invitation(roll), editing=True)
        await self.edit(post.channel, post.message, draw)

    async def remind_class(self, group: Class, work: Homework) -> None:
        with in_language(group.language):
            screen = Screen([reminder(group, work, public=True), [my_homework()]])
        draw = partial(compose, self._bot, group.guild, screen, plain=True)
        await self.post(group.channel, draw, ("homework reminder", work.id, work.due))


async def setup(bot: Factorline) -> None:
    bot.app.classes.courier = _Courier(bot)
    bot.app.employ_for(bot.app.classes.feature, bot.app.classes.courier)
