"""The markbook's pages. Every control asks the service again, which lets in tutors alone."""

from collections import Counter

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.features.classes.access import ClassRef
from bot.features.classes.markbook import Markbook, Marks
from bot.features.classes.model import Homework, HomeworkStatus
from bot.features.classes.words import concerns_in_words, standing_in_words
from bot.learning.facts import topic
from bot.locales import _, ngettext, percent, pgettext, series, short_day
from bot.people.person import mention
from cogs.features.classes.invitation import learners_count
from cogs.features.classes.members import confirm, people_menu
from cogs.features.classes.words import about, title
from cogs.features.practice import progress
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Menu, Screen, lines, pager, route, small
from cogs.ui.words import soon

_LEARNERS_A_PAGE = 12
_HOMEWORK_A_PAGE = 8
_WEEKS_IN_A_LINE, _WEEKS_ON_A_PAGE = 4, 12
_FACTS_IN_A_LINE = 3
_NAMED_AS_MISSING = 6
_LABEL_ROOM = 100
_SIGNS = {HomeworkStatus.DONE: "✅", HomeworkStatus.LATE: "☑️", HomeworkStatus.OVERDUE: "⚠️"}


def _page(count: int, size: int, wanted: int) -> tuple[int, int, slice]:
    """The page that exists, the last one, and what is on it."""
    last = max(0, count - 1) // size
    page = min(wanted, last)
    return page, last, slice(page * size, (page + 1) * size)


def _homework_done(marks: Marks) -> str | None:
    figures = {"done": marks.count(HomeworkStatus.DONE, HomeworkStatus.LATE), "set": len(marks.standings)}
    if late := marks.count(HomeworkStatus.LATE):
        return _("Homework {done} of {set} ({late} late)", late=late, **figures)
    return _("Homework {done} of {set}", **figures) if marks.standings else None


def _entry(marks: Marks) -> str:
    work = [_homework_done(marks)]
    if marks.share is not None:
        work.append(_("{share} of {asked} right", share=percent(marks.share), asked=marks.asked))
    if marks.practised:
        work.append(_("{number} off a board", number=marks.practised))
    shares, detail = marks.weekly_shares[-_WEEKS_IN_A_LINE:], []
    if len(shares) > 1:
        detail.append(" → ".join(map(percent, shares)))
    if marks.weakest:
        detail.append(_("Weakest: {facts}", facts=progress.named(marks.weakest[:_FACTS_IN_A_LINE])))
    name = f"**{mention(marks.user)}**"
    heading = f"⚠️ {name} · {series(concerns_in_words(marks.concerns))}" if marks.concerns else name
    return lines(heading, small(" · ".join(filter(None, work))), small(" · ".join(detail)))


def _back(book: Markbook) -> Button:
    return Button(_("All learners"), route("marks", book.group.id, 0))


async def _overview(interaction: Interaction, book: Markbook, wanted: int) -> Screen:
    group, heading = book.group, _("### Marks for {name}", name=title(book.group))
    if not book.learners:
        nobody = _("Nobody has joined yet. Learners tap **Join class** on the invitation.")
        return Screen(
            [heading, nobody, [Button(_("Post the invitation here"), route("class-invite", group.id))]]
        )
    page, last, part = _page(len(book.learners), _LEARNERS_A_PAGE, wanted)
    shown, flagged = book.learners[part], sum(bool(each.concerns) for each in book.learners)
    summary = learners_count(len(book.learners))
    if flagged:
        summary += " · " + ngettext("{count} may need help", "{count} may need help", flagged)
    key = _("“Right” is right first time. Arrows go from week to week.")
    hardest = (
        _("**Hardest for the class:** {facts}", facts=progress.named(book.weakest)) if book.weakest else None
    )
    return Screen(
        [
            heading,
            # Discord shows the foot of a long message, so the learners come under the map.
            await progress.heat_map(interaction, book.scores, book.weakest)
            if book.scores and not page
            else None,
            lines(None if page else hardest, summary, small(key if book.scores else None)),
            lines(*map(_entry, shown)),
            pager(page, last, lambda page: route("marks", group.id, page)),
            await people_menu(
                interaction, _("One learner's map…"), [each.user for each in shown], "marks-of", group.id
            ),
            [
                Button(_("Homework"), route("marks-homework", group.id, 0)),
                Button(_("Spreadsheet"), route("marks-csv", group.id)),
            ],
        ]
    )


def _due_day(book: Markbook, work: Homework) -> str:
    return short_day(book.day_at(work.due))


def _hand_in(book: Markbook, marks: Marks, work: Homework) -> str:
    standing, hand_in = marks.standings[work.id], marks.hand_ins[work.id]
    figures = (
        _("{right} of {asked} right", right=hand_in.correct, asked=hand_in.asked) if hand_in.asked else None
    )
    words = " · ".join(filter(None, [_due_day(book, work), standing_in_words(standing), figures]))
    return lines(f"{_SIGNS.get(standing, '▫️')} {words}", small(about(work)))


async def _one_learner(interaction: Interaction, book: Markbook) -> Screen:
    (marks,) = book.learners
    theirs = [work for work in reversed(book.homework) if work.id in marks.standings][:_HOMEWORK_A_PAGE]
    seen = _("Last answered {when}.", when=soon(marks.last_answered)) if marks.last_answered else None
    blocks: list[Block] = [
        lines(
            f"### {mention(marks.user)}",
            small(title(book.group)),
            f"⚠️ {series(concerns_in_words(marks.concerns))}" if marks.concerns else None,
            progress.right_first_time(marks.correct, marks.asked) if marks.asked else None,
            seen,
            progress.read_off_the_board(marks.practised),
        ),
        await progress.heat_map(interaction, marks.scores, marks.weakest) if marks.scores else None,
        progress.work_on(marks.weakest),
        await progress.week_by_week(interaction, marks.weeks[-_WEEKS_ON_A_PAGE:]),
        lines(f"**{_homework_done(marks)}**", *(_hand_in(book, marks, work) for work in theirs))
        if theirs
        else None,
        [_back(book)],
    ]
    return Screen(blocks)


def _homework_entry(book: Markbook, work: Homework) -> str:
    owing = [marks for marks in book.learners if work.id in marks.standings]
    counts = Counter(marks.standings[work.id] for marks in owing)
    asked = sum(marks.hand_ins[work.id].asked for marks in owing)
    correct = sum(marks.hand_ins[work.id].correct for marks in owing)
    figures = [
        _(
            "{done} of {set} done",
            done=counts[HomeworkStatus.DONE] + counts[HomeworkStatus.LATE],
            set=len(owing),
        )
    ]
    if counts[HomeworkStatus.LATE]:
        figures.append(_("{late} late", late=counts[HomeworkStatus.LATE]))
    if asked:
        figures.append(_("{share} of {asked} right", share=percent(correct / asked), asked=asked))
    missing = [mention(marks.user) for marks in owing if marks.hand_ins[work.id].finished is None]
    names = series(missing[:_NAMED_AS_MISSING]) + ("…" if len(missing) > _NAMED_AS_MISSING else "")
    return lines(
        f"**{_due_day(book, work)}** · {about(work)}",
        small(" · ".join(figures)),
        small(_("Not done: {names}", names=names) if missing else None),
    )


def _all_homework(book: Markbook, wanted: int) -> Screen:
    page, last, part = _page(len(book.homework), _HOMEWORK_A_PAGE, wanted)
    shown = book.homework[::-1][part]
    options = [
        Button(
            f"{_due_day(book, work)} · {topic(work.tables, work.kind)}"[:_LABEL_ROOM],
            route("homework-withdraw-ask", work.id),
        )
        for work in shown
    ]
    return Screen(
        [
            _("### Homework for {name}", name=title(book.group)),
            lines(*(_homework_entry(book, work) for work in shown))
            or _("None yet. Set some with `/class homework`."),
            pager(page, last, lambda page: route("marks-homework", book.group.id, page)),
            Menu(_("Withdraw one…"), options) if options else None,
            [_back(book)],
        ]
    )


async def _read(interaction: Interaction, ref: ClassRef, only: int | None = None) -> Markbook:
    return await interaction.client.app.classes.markbook(actor(interaction), ref, only)


async def _attach(interaction: Interaction, book: Markbook) -> None:
    file = await interaction.client.app.classes.spreadsheet(book)
    text = _("All the marks, for a spreadsheet. It names your learners, so keep it private.")
    try:
        place.require_attaching(interaction)
        await replies.attach(interaction, text, file.name, file.data)
    except Refusal:
        # The usual advice, to try in a DM, is no use for a class.
        await replies.tell(
            interaction, _("I can't send the spreadsheet here. Try a channel where I may attach files.")
        )


async def show_markbook(interaction: Interaction, ref: ClassRef) -> None:
    """The file is a message of its own, and the first: its preview would push the marks off a phone."""
    book = await _read(interaction, ref)
    if book.learners:
        await replies.think(interaction)
        await _attach(interaction, book)
    await replies.show(interaction, await _overview(interaction, book, 0))


class MarkbookPages(Cog):
    @action("marks")
    async def overview(self, interaction: Interaction, class_id: int, page: int) -> None:
        await replies.show(
            interaction, await _overview(interaction, await _read(interaction, class_id), page)
        )

    @action("marks-of")
    async def one_learner(self, interaction: Interaction, class_id: int, user: int) -> None:
        book = await _read(interaction, class_id, user)
        await replies.show(interaction, await _one_learner(interaction, book))

    @action("marks-homework")
    async def all_homework(self, interaction: Interaction, class_id: int, page: int) -> None:
        await replies.show(interaction, _all_homework(await _read(interaction, class_id), page))

    @action("marks-csv")
    async def spreadsheet(self, interaction: Interaction, class_id: int) -> None:
        await replies.think(interaction, new=True)
        await _attach(interaction, await _read(interaction, class_id))

    @action("homework-withdraw-ask")
    async def ask_withdrawal(self, interaction: Interaction, homework_id: int) -> None:
        work = await self.app.classes.homework_for_tutor(actor(interaction), homework_id)
        question = _("Withdraw this homework? It leaves the markbook, though answers to it still count.")
        yes = Button(
            pgettext("homework", "Yes, withdraw"), route("homework-withdraw", homework_id), ButtonStyle.danger
        )
        await confirm(
            interaction, lines(question, small(about(work))), yes, route("marks-homework", work.class_id, 0)
        )

    @action("homework-withdraw")
    async def withdraw(self, interaction: Interaction, homework_id: int) -> None:
        work = await self.app.classes.withdraw_homework(actor(interaction), homework_id)
        await self.all_homework(interaction, work.class_id, 0)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(MarkbookPages(bot))
