"""The markbook's pages of homework, from which a tutor changes it."""

from discord import ButtonStyle, Locale

from bot.client import Factorline, Interaction
from bot.features.classes import topics
from bot.features.classes.markbook import Markbook, Result, Summary
from bot.features.classes.model import Class, Homework, HomeworkStatus
from bot.features.classes.words import standing_in_words
from bot.locales import _, pgettext, short_day
from bot.locales.signs import separator
from bot.people.downloads import File
from cogs.features.classes.marks import attach, back, page_of, read
from cogs.features.classes.members import confirm
from cogs.features.classes.words import about, label, some_of, summary_in_words, tally_in_words, title
from cogs.ui import replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.put_off import put_off_step
from cogs.ui.screen import MENU_OPTIONS, Button, Menu, Screen, lines, pager, route, rows, small
from cogs.ui.words import on
from cogs.ui.zones import ask_the_time, require_zone

_A_PAGE = 4
_DATE_LENGTH = 60
_SIGNS = {HomeworkStatus.DONE: "✅", HomeworkStatus.LATE: "☑️", HomeworkStatus.OVERDUE: "⚠️"}
_ON_LETTER_PAPER = (Locale.american_english, Locale.latin_american_spanish)


def _due_day(book: Markbook, work: Homework) -> str:
    return short_day(book.day_at(work.due))


def _option(book: Markbook, work: Homework) -> Button:
    return Button(
        f"{_due_day(book, work)}{separator()}{topics.in_words(work)}", route("homework-of", work.id)
    )


def _all_homework(book: Markbook, wanted: int) -> Screen:
    page, last, part = page_of(len(book.homework), _A_PAGE, wanted)
    shown = book.homework[::-1][part]
    entries = (
        lines(
            f"**{_due_day(book, work)}**{separator()}{about(work)}",
            small(tally_in_words(book.summary(work).tally)),
        )
        for work in shown
    )
    return Screen(
        [
            pgettext("a list of all of it", "### Homework for {name}", name=title(book.group)),
            lines(*entries) or _("None yet. Set some with `/class homework`."),
            Menu(_("Open one…"), [_option(book, work) for work in shown]) if shown else None,
            [
                *pager(page, last, lambda page: route("marks-homework", book.group.id, page)),
                back(book.group.id),
            ],
        ]
    )


def _result(book: Markbook, work: Homework, result: Result) -> str:
    hand_in = result.hand_in
    figures = _("{right} of {asked} right", right=hand_in.correct, asked=hand_in.first_tries)
    words = [_due_day(book, work), standing_in_words(result.standing), *([figures] if hand_in.asked else [])]
    return lines(f"{_SIGNS.get(result.standing, '▫️')} {separator().join(words)}", small(about(work)))


def _excusing(work: Homework, user: int, name: str, result: Result) -> Button | None:
    if result.standing is HomeworkStatus.EXCUSED:
        return Button(_("Expect it after all: {name}", name=name), route("homework-excuse", work.id, user, 0))
    return Button(name, route("homework-excuse", work.id, user, 1)) if result.standing.is_owed else None


def _one_learners(book: Markbook, wanted: int) -> Screen:
    (marks,), class_id = book.learners, book.group.id
    theirs = [work for work in reversed(book.homework) if work.id in marks.results]
    page, last, part = page_of(len(theirs), _A_PAGE, wanted)
    shown = [(work, marks.results[work.id]) for work in theirs[part]]
    options = list(
        filter(
            None, (_excusing(work, marks.user, _option(book, work).label, result) for work, result in shown)
        )
    )
    return Screen(
        [
            lines(f"### {label(marks.name)}", tally_in_words(marks.homework)),
            lines(*(_result(book, work, result) for work, result in shown)),
            Menu(_("Excuse from…"), options) if options and book.group.closed is None else None,
            [
                *pager(page, last, lambda page: route("marks-homework-of", class_id, marks.user, page)),
                Button(_("Back"), route("marks-of", class_id, marks.user)),
            ],
        ]
    )


def _one_homework(summary: Summary, now: float, news: str | None) -> Screen:
    group, work = summary.group, summary.homework
    chosen = some_of([name for _user, name, _result in summary.learners]) if work.for_some else None
    details = lines(
        f"**{about(work)}**",
        _("Due {when}.", when=on(work.due)),
        small(_("It is set again each week.")) if work.repeats else None,
        small(_("Only for {names}. No other learner knows of it.", names=chosen)) if chosen else None,
    )
    leaving = [
        Button(_("Worksheet"), route("homework-sheet", work.id)),
        Button(_("Back"), route("marks-homework", group.id, 0)),
    ]
    if group.closed is not None:
        return Screen([details, summary_in_words(summary), leaving])
    options = list(filter(None, (_excusing(work, *each) for each in summary.learners)))[:MENU_OPTIONS]
    repeat = _("Stop repeating") if work.repeats else _("Repeat weekly")
    changes = [
        Button(_("Change date"), route("homework-date-ask", work.id)),
        *(
            [Button(repeat, route("homework-repeat", work.id, int(not work.repeats)))]
            if work.due > now
            else []
        ),
    ]
    withdraw = Button(pgettext("homework", "Withdraw…"), route("homework-withdraw-ask", work.id))
    excuse = Menu(_("Excuse someone…"), options) if options else None
    return Screen(
        [news, details, summary_in_words(summary), excuse, *rows([*changes, withdraw, *leaving], 2)]
    )


async def show_homework(interaction: Interaction, homework_id: int, news: str | None = None) -> None:
    app = interaction.client.app
    summary = await app.classes.summary(actor(interaction), homework_id)
    await replies.show(interaction, _one_homework(summary, app.clock(), news))


async def offer_own_midnight(interaction: Interaction, work: Homework) -> None:
    """For homework that was set with no date. It stands whether or not its tutor says where they are."""
    app = interaction.client.app

    async def move(answer: Interaction) -> None:
        await app.classes.move_date(actor(answer), work.id, "")
        await show_homework(answer, work.id, _("✅ Done."))

    if not (await app.people.settings(interaction.user.id)).has_zone:
        why = _("It is due at midnight UTC. Tell me where you are, and I'll make that your own midnight.")
        await ask_the_time(interaction, why, put_off_step(interaction, move), new=True)


def posted_in(group: Class) -> str:
    return _("✅ Set. Your class will find it in {channel}.", channel=f"<#{group.channel}>")


class SettingHomework(Cog):
    @action("marks-homework")
    async def all_homework(self, interaction: Interaction, class_id: int, page: int) -> None:
        await replies.show(interaction, _all_homework(await read(interaction, class_id), page))

    @action("marks-homework-of")
    async def one_learners(self, interaction: Interaction, class_id: int, user: int, page: int) -> None:
        await replies.show(interaction, _one_learners(await read(interaction, class_id, user), page))

    @action("homework-of")
    async def one_homework(self, interaction: Interaction, homework_id: int) -> None:
        await show_homework(interaction, homework_id)

    @action("homework-facts")
    async def set_facts(self, interaction: Interaction, class_id: int, facts: str) -> None:
        group, work = await self.app.classes.set_facts(actor(interaction), class_id, facts)
        await show_homework(interaction, work.id, posted_in(group))
        await offer_own_midnight(interaction, work)

    @action("homework-excuse")
    async def excuse(self, interaction: Interaction, homework_id: int, user: int, excused: int) -> None:
        await self.app.classes.excuse(actor(interaction), homework_id, user, excused=bool(excused))
        await show_homework(interaction, homework_id, _("✅ Done."))

    @action("homework-repeat")
    async def repeat(self, interaction: Interaction, homework_id: int, repeats: int) -> None:
        await self.app.classes.set_repeating(actor(interaction), homework_id, repeats=bool(repeats))
        await show_homework(interaction, homework_id)

    @action("homework-date-ask")
    async def ask_date(self, interaction: Interaction, homework_id: int) -> None:
        await require_zone(interaction)
        await replies.ask(
            interaction,
            route("homework-date", homework_id),
            _("Change date"),
            _("When is it due now?"),
            _("Like Friday 9am, or 10 days"),
            again=route("homework-date-ask", homework_id),
            length=_DATE_LENGTH,
        )

    @action("homework-date")
    async def move_date(self, interaction: Interaction, homework_id: int) -> None:
        await self.app.classes.move_date(actor(interaction), homework_id, replies.typed(interaction))
        await show_homework(interaction, homework_id, _("✅ Done."))

    @action("homework-sheet")
    async def worksheet(self, interaction: Interaction, homework_id: int) -> None:
        await replies.think(interaction, new=True)
        paper = "letter" if interaction.locale in _ON_LETTER_PAPER else "a4"
        pdf = await self.app.classes.worksheet(actor(interaction), homework_id, paper)
        text = _("A worksheet to print. The answers are on its second page.")
        await attach(interaction, text, File(f"worksheet-{paper}.pdf", pdf))

    @action("homework-withdraw-ask")
    async def ask_withdrawal(self, interaction: Interaction, homework_id: int) -> None:
        work = (await self.app.classes.summary(actor(interaction), homework_id)).homework
        question = _("Withdraw this homework? It leaves the markbook, though answers to it still count.")
        yes = Button(
            pgettext("homework", "Yes, withdraw"), route("homework-withdraw", homework_id), ButtonStyle.danger
        )
        await confirm(
            interaction, lines(question, small(about(work))), yes, route("homework-of", homework_id)
        )

    @action("homework-withdraw")
    async def withdraw(self, interaction: Interaction, homework_id: int) -> None:
        work = await self.app.classes.withdraw_homework(actor(interaction), homework_id)
        await self.all_homework(interaction, work.class_id, 0)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(SettingHomework(bot))
