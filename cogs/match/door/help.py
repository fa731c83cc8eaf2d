"""`/help`, and the tutorials that it leads to."""

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.locales import N_, _
from bot.locales.signs import separator
from bot.matches.game.game import lesson_position
from bot.matches.game.registry import GAMES
from cogs.match.controls.game_commands import first_game
from cogs.match.presenter import Topic, presenter_of
from cogs.match.screens.buttons import play
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.screen import Button, Screen, by_need, lines, route, small


def _all_commands(*, anywhere: bool) -> str:
    def of_games(topic: Topic) -> list[str | None]:
        return [presenter_of(game).more_commands().get(topic) for game in GAMES]

    return lines(
        _("### Play"),
        _("`/play` has it all in one place"),
        _("**Find me a game** there pairs you with someone"),
        *(_("`/{game} challenge` a friend", game=key) for key, game in GAMES.items() if game.most_seats == 2),
        *(_("`/{game} challenge` friends", game=key) for key, game in GAMES.items() if game.most_seats > 2),
        *(f"`/{key} computer`" for key, game in GAMES.items() if game.computer),
        *of_games(Topic.PLAY),
        _("`/games` finds all your games"),
        _("**Play my turns** there goes through them"),
        _("**Challenge** is on a person's Apps menu too"),
        _("Add me to your account to play in any chat") if anywhere else None,
        _("### Get better\n`/practice` ten questions\n`/progress` what you know"),
        *of_games(Topic.GET_BETTER),
        _("**Review** explains a finished game") if any(game.reviewer for game in GAMES.values()) else None,
        _("### Together"),
        _("`/class create` for homework and marks"),
        _("`/class homework`, `/class marks` and `/class play`"),
        *of_games(Topic.TOGETHER),
        _("`/tournament` or a league\n`/leaderboard` and `/stats`\n`/print` a game on paper"),
        _("### Set up\n`/settings` notices and more\n`/server` for managers\n`/mydata` export or erase"),
        _(
            "`/settings digest` one DM a day\n`/settings confirm` check each move first\n"
            "`/settings style` words, for screen readers\n`/settings language` the one that you read\n"
            "`/server puzzle_channel` a puzzle each day"
        ),
    )


class Help(Cog):
    @app_commands.command(description=N_("What Factorline does, and a quick tutorial for each game"))
    async def help(self, interaction: Interaction) -> None:
        welcome = _(
            "## Factorline\n"
            "Multiplication games, to play in ten minutes or over ten days. "
            "New here? Learn one in a minute:"
        )
        learn = [
            Button(_("Learn {title}", title=game.title), route("tutorial", key, 0), ButtonStyle.primary)
            for key, game in GAMES.items()
            if game.tutorial
        ]
        start = lines(_("Then challenge a friend:"), *(f"`/{game} challenge`" for game in GAMES))
        more = [Button(_("All commands"), route("commands")), Button(_("Credits"), route("credits"))]
        await replies.show(interaction, Screen([welcome, learn, start, [play()], more]))

    @action("credits")
    async def credits(self, interaction: Interaction) -> None:
        credits = [presenter_of(game).credit() for game in GAMES]
        await replies.show(
            interaction, Screen([*credits, _("Factorline is not affiliated with their authors.")]), new=True
        )

    @action("commands")
    async def commands(self, interaction: Interaction) -> None:
        listed = _all_commands(anywhere=self.bot.takes_user_installs)
        await replies.show(interaction, Screen([listed]), new=True)

    @action("tutorial")
    async def tutorial(self, interaction: Interaction, game: str, index: int) -> None:
        await _teach(interaction, game, index, missed=False)

    @action("tutorial-miss")
    async def miss(self, interaction: Interaction, game: str, index: int) -> None:
        await _teach(interaction, game, index, missed=True)


async def _teach(interaction: Interaction, key: str, index: int, *, missed: bool) -> None:
    game = GAMES[key]
    assert game.tutorial is not None
    course = game.tutorial.lessons()
    lesson = course[index]
    onwards, again = route("tutorial", key, index + 1), route("tutorial-miss", key, index)
    buttons = [
        Button(text, onwards if place_in_row == lesson.right else again, ButtonStyle.primary)
        for place_in_row, text in enumerate(lesson.choices)
    ]
    next_steps = [*first_game(key), Button(_("All the rules"), route("rules", key))]
    step = _("Step {number} of {last}", number=index + 1, last=len(course))
    presenter = await presenter_of(key).for_reader(interaction)
    heading = small(f"**{_('Learn {title}', title=game.title)}**{separator()}{step}")
    blocks = [
        heading,
        presenter.board(lesson_position(game, index).view(None), game.tutorial.emblems, conceal=False),
        lines(lesson.text, f"💡 {lesson.retry}" if missed else None),
    ]
    await replies.show(interaction, presenter.screen([*blocks, buttons or next_steps], by_need(heading)))


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Help(bot))
