"""`/class`."""

from collections.abc import Callable
from typing import TypeVar

from discord import ButtonStyle, app_commands

from bot.client import Factorline, Interaction
from bot.features.classes import limits
from bot.features.classes.access import Purpose
from bot.features.classes.model import Post
from bot.features.classes.setting import Wanted
from bot.learning.facts import QuestionKind
from bot.limits import ROUNDS
from bot.locales import N_, _
from bot.locales.typed_words import folded
from bot.matches.game.registry import GAMES, LADDERS
from cogs.features.classes.games import games_screen
from cogs.features.classes.homework import homework_screen
from cogs.features.classes.invitation import post_invitation
from cogs.features.classes.marks import show_markbook
from cogs.features.classes.members import ask_leaving, confirm, show_members
from cogs.features.classes.mine import show_own
from cogs.features.classes.setting import offer_own_midnight, posted_in, show_homework
from cogs.features.classes.words import title
from cogs.features.practice.questions import KINDS
from cogs.ui import place, replies
from cogs.ui.actions import Cog
from cogs.ui.options import CLOCKS, Option, Suggestions, described, suggest
from cogs.ui.place import actor
from cogs.ui.screen import Button, route
from cogs.ui.zones import require_zone

Command = TypeVar("Command", bound=Callable[..., object])


def _in_a_class(purpose: Purpose = Purpose.TEACH, **options: Option) -> Callable[[Command], Command]:
    """Describes a command's options. Its parameter `which` becomes `class`, a word that Python keeps."""

    async def mine(interaction: Interaction, typed: str) -> Suggestions:
        found = await interaction.client.app.classes.candidates(actor(interaction), purpose)
        return suggest(
            (each.name if each.closed is None else _("{name} (closed)", name=each.name), str(each.id))
            for each in found
            if folded(typed) in folded(each.name)
        )

    def decorate(command: Command) -> Command:
        described(which=N_("Which class, if you have several here"), **options)(command)
        app_commands.rename(which="class")(command)
        app_commands.autocomplete(which=mine)(command)
        return command

    return decorate


_PLAYABLE = [ladder for game in GAMES.values() if game.practice for ladder in game.ladders]


def _choices(option: str) -> dict[str, str]:
    return {value: name for game in GAMES.values() for value, name in game.choices.get(option, {}).items()}


class Classes(Cog):
    group = app_commands.Group(name="class", description=N_("Run a class: homework, marks and games"))

    @group.command(description=N_("Start a class, and post an invitation to join it"))
    @described(name=N_("What to call it, like Monday maths"))
    async def create(self, interaction: Interaction, name: str) -> None:
        place.require_posting(interaction)
        roll = await self.app.classes.create(actor(interaction), name)
        await post_invitation(interaction, roll)
        await replies.tell(
            interaction,
            _(
                "✅ You're its tutor. Set work with `/class homework`, and see how it goes with "
                "`/class marks`."
            ),
        )

    @group.command(description=N_("Set homework for your class"))
    @_in_a_class(
        tables=N_("Tables like 6, 7 and 8, facts like 7x8, 6x9, or own for each at their own level"),
        due=N_("When it is due, like Friday 9am or 10 days (a week unless you choose)"),
        questions=N_("How many questions (20 unless you choose)"),
        kind=(N_("What kind of question (multiply unless you choose)"), KINDS),
        learners=N_("Only for these learners, who are told privately. Type @ and pick each"),
        repeat=N_("Set it again each week"),
    )
    async def homework(
        self,
        interaction: Interaction,
        tables: str,
        due: str | None = None,
        questions: app_commands.Range[int, 1, limits.QUESTIONS] | None = None,
        kind: str = QuestionKind.MULTIPLY.value,
        learners: str | None = None,
        repeat: bool = False,
        which: str | None = None,
    ) -> None:
        classes, tutor = self.app.classes, actor(interaction)
        if learners is None:
            place.require_posting(interaction)
        if due:
            await classes.roll(tutor, which)
            await require_zone(interaction)
        wanted = Wanted(tables, due, questions, QuestionKind(kind), learners, repeat)
        group, work = await classes.set_homework(tutor, which, wanted)
        if work.for_some:
            await show_homework(interaction, work.id, _("✅ Set. I'm telling them privately."))
        else:
            message = await replies.post(interaction, homework_screen(group, work))
            await classes.note_post(work.id, Post(work.channel, message))
            if work.channel != group.channel:
                await replies.tell(interaction, posted_in(group))
        if not due:
            await offer_own_midnight(interaction, work)

    @group.command(description=N_("Your class's private markbook, with a spreadsheet"))
    @_in_a_class(Purpose.READ)
    async def marks(self, interaction: Interaction, which: str | None = None) -> None:
        await show_markbook(interaction, which)

    @group.command(description=N_("See your class's tutors. As one of them, look after its members and name"))
    @_in_a_class()
    async def members(self, interaction: Interaction, which: str | None = None) -> None:
        classes, me = self.app.classes, actor(interaction)
        if not await classes.candidates(me, Purpose.TEACH) and await classes.learning_in(me):
            await show_own(interaction, await classes.own_page(me, None))
        else:
            await show_members(interaction, await classes.roll(me, which))

    @group.command(description=N_("Deal the learners who are here into quiz games"))
    @_in_a_class(
        game=(N_("Which game"), {ladder: LADDERS[ladder] for ladder in _PLAYABLE}),
        by=(
            N_("Who plays whom (by level unless you choose)"),
            {"level": N_("by level"), "lot": N_("by lot")},
        ),
        clock=(N_("Time for each turn (5 minutes unless you choose)"), CLOCKS),
        opening=(
            N_("How play starts, in a game with a choice of openings (swap unless you choose)"),
            _choices("opening"),
        ),
        board=(N_("The order of the numbers, in a game that can scramble them"), _choices("board")),
        rounds=N_("Turns for each player, in a game that can be cut short (12 unless you choose)"),
    )
    async def play(
        self,
        interaction: Interaction,
        game: str = next(iter(_PLAYABLE)),
        by: str = "level",
        clock: str = "5m",
        opening: str | None = None,
        board: str | None = None,
        rounds: app_commands.Range[int, 1, ROUNDS] | None = None,
        which: str | None = None,
    ) -> None:
        place.require_posting(interaction)
        wishes: dict[str, str | int | None] = {"opening": opening, "board": board, "rounds": rounds}
        opened = await self.app.classes.open_roll_call(
            actor(interaction),
            which,
            game,
            clock,
            by_level=by == "level",
            **{name: value for name, value in wishes.items() if value},
        )
        message = await replies.post(interaction, games_screen(opened))
        await self.app.classes.note_message(opened.games.id, message)

    @group.command(description=N_("Leave a class, which hides your marks from its tutors"))
    @_in_a_class(Purpose.LEAVE)
    async def leave(self, interaction: Interaction, which: str | None = None) -> None:
        await ask_leaving(interaction, which)

    @group.command(description=N_("Close a class. Its tutors can reopen it for 30 days"))
    @_in_a_class(Purpose.CLOSE)
    async def close(self, interaction: Interaction, which: str | None = None) -> None:
        group = (await self.app.classes.roll(actor(interaction), which, Purpose.CLOSE)).group
        question = _(
            "Close **{name}**? For {days} days a tutor can reopen it or save its marks. Then it is deleted.",
            name=title(group),
            days=limits.KEPT_DAYS,
        )
        await confirm(
            interaction,
            question,
            Button(_("Yes, close it"), route("class-close", group.id), ButtonStyle.danger),
        )


async def setup(bot: Factorline) -> None:
    await bot.add_cog(Classes(bot))
