"""`/help`, and the tutorials that it leads to."""

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.games import GAMES
from cogs.learning import lessons
from cogs.ui import replies, viewer
from cogs.ui.actions import Cog, action
from cogs.ui.screen import GOLD, GREEN, Button, Screen, route

_WELCOME = """\
## Factorline
Two multiplication games, to play in ten minutes or over ten days. New here? Learn one in a minute:"""

_START = """\
Then challenge a friend:
`/lineoffour challenge`
`/clanlines challenge`"""

_COMMANDS = """\
### Play
`/lineoffour challenge` a friend
`/clanlines challenge` friends
`/lineoffour computer`
`/clanlines computer`
`/games` finds all your games
### Get better
`/practice` ten questions
`/progress` what you know
`/lineoffour puzzle` every day
### Together
`/lineoffour teams` for a class
`/tournament` for 3 to 32
`/leaderboard` and `/stats`
`/print` a game on paper
### Set up
`/settings` notices and more
`/server` for managers
`/mydata` export or erase"""

_CREDITS = """\
-# Line of Four is from *Making Math Meaningful: Fun with Puzzles, Games and More!* (Jamie York Press). \
Clan Lines is by Lexedio for UHI North, West and Hebrides, as part of Highland Multiply. \
Factorline is not affiliated with their authors."""


class Help(Cog):
    @app_commands.command(description="What Factorline does, and a quick tutorial for each game")
    async def help(self, interaction: Interaction) -> None:
        learn = [
            Button(f"Learn {game.title}", route("tutorial", key, 0), ButtonStyle.primary)
            for key, game in GAMES.items()
        ]
        more = [Button("All commands", route("commands"))]
        await replies.show(interaction, Screen([_WELCOME, learn, _START, more, _CREDITS]))

    @action("commands")
    async def commands(self, interaction: Interaction) -> None:
        await replies.show(interaction, Screen([_COMMANDS]), new=True)

    @action("tutorial")
    async def tutorial(self, interaction: Interaction, game: str, index: int) -> None:
        await self._teach(interaction, game, index, missed=False)

    @action("tutorial-miss")
    async def miss(self, interaction: Interaction, game: str, index: int) -> None:
        await self._teach(interaction, game, index, missed=True)

    async def _teach(self, interaction: Interaction, game: str, index: int, *, missed: bool) -> None:
        course = lessons.LESSONS[game]
        lesson = course[index]
        onwards, again = route("tutorial", game, index + 1), route("tutorial-miss", game, index)
        buttons = [
            Button(text, onwards if text == lesson.right else again, ButtonStyle.primary)
            for text in lesson.choices
        ]
        first_game = [
            Button("Play the computer", route("quick", game, lessons.EASIEST[game]), ButtonStyle.success),
            Button("All the rules", route("rules", game)),
        ]
        blocks = [
            f"### Learn {GAMES[game].title}\n-# Step {index + 1} of {len(course)}",
            lessons.board(game, index, picture=await viewer.wants_picture(interaction)),
            lesson.text + (f"\n💡 {lesson.retry}" if missed else ""),
        ]
        await replies.show(interaction, Screen([*blocks, buttons or first_game], GOLD if buttons else GREEN))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Help(bot))
