"""`/class`."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.features.classes import limits
from bot.features.classes.access import Purpose
from bot.features.classes.homework import USUAL_QUESTIONS, Wanted
from bot.features.classes.model import Role
from bot.learning.facts import QuestionKind
from bot.locales import N_, _
from bot.locales.typed_words import folded
from bot.matches.game.registry import GAMES, LADDERS
from cogs.features.classes.games import games_screen
from cogs.features.classes.homework import homework_screen
from cogs.features.classes.invitation import public_invitation
from cogs.features.classes.marks import show_markbook
from cogs.features.classes.members import confirm, show_members
from cogs.features.classes.words import title
from cogs.features.practice.questions import KINDS
from cogs.ui import place, replies
from cogs.ui.actions import Cog
from cogs.ui.options import CLOCKS, Option, Suggestions, described, suggest
from cogs.ui.place import actor
from cogs.ui.screen import Button, route

Command = TypeVar("Command", bound=Callable[..., object])


def _in_a_class(purpose: Purpose = Purpose.TEACH, **options: Option) -> Callable[[Command], Command]:
    """Describes a command's options. Its parameter `which` becomes `class`, a word that Python keeps."""

    async def mine(interaction: Interaction, typed: str) -> Suggestions:
        found = await interaction.client.app.classes.candidates(actor(interaction), purpose)
        return suggest((each.name, str(each.id)) for each in found if folded(typed) in folded(each.name))

    def decorate(command: Command) -> Command:
        described(which=N_("Which class, if you have several here"), **options)(command)
        app_commands.rename(which="class")(command)
        app_commands.autocomplete(which=mine)(command)
        return command

    return decorate


_PLAYABLE = [ladder for game in GAMES.values() if game.practice for ladder in game.ladders]


class Classes(Cog):
    group = app_commands.Group(
        name="class",
        description=N_("Run a class: homework, marks and games"),
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )

    @group.command(description=N_("Start a class, and post an invitation to join it"))
    @described(name=N_("What to call it, like Monday maths"))
    async def create(self, interaction: Interaction, name: str) -> None:
        place.require_posting(interaction)
        roll = await self.app.classes.create(actor(interaction), name)
        await replies.post(interaction, public_invitation(roll))
        await replies.tell(
            interaction,
            _(
                "✅ You're its tutor. Set work with `/class homework`, and see how it goes with "
                "`/class marks`. "
                "Due dates follow your `/settings time_zone`."
            ),
        )

    @group.command(description=N_("Set homework for your class"))
    @_in_a_class(
        tables=N_("Which times tables, like 7, or 6, 7 and 8, or 2-5"),
        due=N_("The last day for it, like Friday or 10 days (a week unless you choose)"),
        questions=N_("How many questions (20 unless you choose)"),
        kind=(N_("What kind of question (multiply unless you choose)"), KINDS),
    )
    async def homework(
        self,
        interaction: Interaction,
        tables: str,
        due: str | None = None,
        questions: app_commands.Range[int, 1, limits.QUESTIONS] = USUAL_QUESTIONS,
        kind: str = QuestionKind.MULTIPLY.value,
        which: str | None = None,
    ) -> None:
        place.require_posting(interaction)
        wanted = Wanted(tables, due, questions, QuestionKind(kind))
        group, work = await self.app.classes.set_homework(actor(interaction), which, wanted)
        await replies.share(interaction, partial(homework_screen, group, work))

    @group.command(description=N_("Your class's private markbook, with a spreadsheet"))
    @_in_a_class()
    async def marks(self, interaction: Interaction, which: str | None = None) -> None:
        await show_markbook(interaction, which)

    @group.command(description=N_("See who is in your class, remove someone, or add a tutor"))
    @_in_a_class()
    async def members(self, interaction: Interaction, which: str | None = None) -> None:
        await show_members(interaction, await self.app.classes.roll(actor(interaction), which))

    @group.command(description=N_("Deal the learners who are here into practice games"))
    @_in_a_class(
        game=(N_("Which game"), {ladder: LADDERS[ladder] for ladder in _PLAYABLE}),
        by=(
            N_("Who plays whom (by level unless you choose)"),
            {"level": N_("by level"), "lot": N_("by lot")},
        ),
        clock=(N_("Time for each turn (5 minutes unless you choose)"), CLOCKS),
    )
    async def play(
        self,
        interaction: Interaction,
        game: str = next(iter(_PLAYABLE)),
        by: str = "level",
        clock: str = "5m",
        which: str | None = None,
    ) -> None:
        place.require_posting(interaction)
        opened = await self.app.classes.open_roll_call(
            actor(interaction), which, game, clock, by_level=by == "level"
        )
        message = await replies.post(interaction, games_screen(opened))
        await self.app.classes.note_message(opened.games.id, message)

    @group.command(description=N_("Leave a class, which deletes your marks in it"))
    @_in_a_class(Purpose.LEAVE)
    async def leave(self, interaction: Interaction, which: str | None = None) -> None:
        roll = await self.app.classes.leavable(actor(interaction), which)
        if roll.role_of(interaction.user.id) is Role.TUTOR:
            question = _(
                "Stop teaching **{name}**? You won't see its marks any more.", name=title(roll.group)
            )
        else:
            question = _(
                "Leave **{name}**? Your homework and marks in it are deleted. You keep your own `/progress`.",
                name=title(roll.group),
            )
        await confirm(
            interaction,
            question,
            Button(_("Yes, leave"), route("class-leave", roll.group.id), ButtonStyle.danger),
        )

    @group.command(description=N_("Close a class for good, which deletes its marks"))
    @_in_a_class(Purpose.CLOSE)
    async def close(self, interaction: Interaction, which: str | None = None) -> None:
        group = (await self.app.classes.roll(actor(interaction), which, Purpose.CLOSE)).group
        question = _(
            "Close **{name}**? Its homework and marks are deleted, and **this can't be undone**. "
            "A tutor can first save the spreadsheet from `/class marks`.",
            name=title(group),
        )
        await confirm(
            interaction,
            question,
            Button(_("Yes, close it"), route("class-close", group.id), ButtonStyle.danger),
        )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Classes(bot))
