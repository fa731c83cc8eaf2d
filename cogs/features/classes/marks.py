"""The markbook's pages of learners. Every control asks the service again, which lets in tutors alone."""

from collections import Counter

from discord import ButtonStyle

from bot.client import Factorline, Interaction
from bot.errors import Refusal
from bot.features.classes.access import ClassRef
from bot.features.classes.markbook import Markbook, Marks
from bot.features.classes.measures import Fluency, Trend
from bot.features.classes.words import concerns_in_words, fluency_in_words, trend_in_words
from bot.locales import _, ngettext, series, short_day
from bot.locales.signs import separator
from bot.people.downloads import File
from cogs.features.classes.members import people_menu
from cogs.features.classes.mine import chart, what_secure_means
from cogs.features.classes.words import kept_until, label, learners_count, tally_in_words, title
from cogs.features.practice import progress
from cogs.ui import place, replies
from cogs.ui.actions import Cog, action
from cogs.ui.place import actor
from cogs.ui.screen import Block, Button, Screen, lines, pager, route, small
from cogs.ui.words import soon

_LEARNERS_A_PAGE = 4
_IN_THE_MENU = 24
_VERDICTS_IN_A_LIST = 2


def page_of(count: int, size: int, wanted: int) -> tuple[int, int, slice]:
    """The page that exists, the last one, and what is on it."""
    last = max(0, count - 1) // size
    page = min(wanted, last)
    return page, last, slice(page * size, (page + 1) * size)


def back(class_id: int) -> Button:
    return Button(_("All learners"), route("marks", class_id, 0))


async def read(interaction: Interaction, ref: ClassRef, only: int | None = None) -> Markbook:
    return await interaction.client.app.classes.markbook(actor(interaction), ref, only)


async def attach(interaction: Interaction, text: str, file: File) -> None:
    try:
        place.require_attaching(interaction)
        await replies.attach(interaction, text, file.name, file.data)
    except Refusal:
        # The usual advice, to try in a DM, is no use for a class.
        await replies.tell(
            interaction, _("I can't send the file here. Try a channel where I may attach files.")
        )


async def _attach_marks(interaction: Interaction, file: File) -> None:
    await attach(
        interaction, _("All the marks, for a spreadsheet. It names your learners, so keep it private."), file
    )


async def _attach_csv(interaction: Interaction, book: Markbook) -> None:
    await _attach_marks(
        interaction, await interaction.client.app.classes.spreadsheet(book, interaction.locale.value)
    )


def _verdict(book: Markbook, marks: Marks) -> list[str]:
    """What is worth knowing first."""
    words = concerns_in_words(marks.concerns)
    if marks.away_until:
        words.insert(0, _("away until {day}", day=short_day(book.day_at(marks.away_until))))
    if marks.change and marks.change.trend is not Trend.FALLING:
        words.append(trend_in_words(marks.change.trend))
    if marks.pace and marks.pace.overall in (Fluency.KNOWS, Fluency.WORKS_OUT):
        words.append(fluency_in_words(marks.pace.overall))
    return words


def _homework(marks: Marks) -> str | None:
    return _("Homework: {figures}", figures=tally_in_words(marks.homework)) if marks.homework.owed else None


def _entry(book: Markbook, marks: Marks) -> str:
    name = f"{'⚠️ ' if marks.concerns else ''}**{label(marks.name)}**"
    secure = None if marks.secure is None else _("Secure: {number}", number=marks.secure)
    return lines(
        separator().join(filter(None, [name, series(_verdict(book, marks)[:_VERDICTS_IN_A_LIST])])),
        small(separator().join(filter(None, [secure, _homework(marks)]))),
    )


def _overview(book: Markbook, wanted: int) -> Screen:
    group = book.group
    heading = _("### Marks for {name}", name=title(group))
    reopen = Button(_("Reopen the class"), route("class-reopen", group.id), ButtonStyle.primary)
    closed: list[Block] = [] if group.closed is None else [small(kept_until(group)), [reopen]]
    if not book.learners:
        nobody = _("Nobody has joined yet. Learners tap **Join class** on the invitation.")
        invite = Button(_("Post the invitation here"), route("class-invite", group.id))
        return Screen([heading, *(closed or [nobody, [invite]])])
    page, last, part = page_of(len(book.learners), _LEARNERS_A_PAGE, wanted)
    flagged, summary = sum(bool(each.concerns) for each in book.learners), learners_count(len(book.learners))
    if flagged:
        summary += separator() + ngettext("{count} may need help", "{count} may need help", flagged)
    # The menu reaches further than the page, which has to fit a phone.
    start = part.start - part.start % _IN_THE_MENU
    names = {each.user: each.name for each in book.learners[start : start + _IN_THE_MENU]}
    return Screen(
        [
            lines(heading, small(summary)),
            lines(*(_entry(book, marks) for marks in book.learners[part])),
            people_menu(_("One learner…"), names, "marks-of", group.id),
            [
                *pager(page, last, lambda page: route("marks", group.id, page)),
                Button(_("Whole class"), route("marks-class", group.id)),
            ],
            [
                Button(_("Homework"), route("marks-homework", group.id, 0)),
                Button(_("Workbook"), route("marks-workbook", group.id)),
            ],
            *closed,
        ],
        accent=None,
    )


def _fluency(marks: Marks) -> str | None:
    if marks.pace is None:
        return None
    counts = Counter(marks.pace.by_fact.values())
    return _(
        "**Fluency (rough):** about {seconds} s a question. Facts by heart: {known}, worked out: {worked}, "
        "guessed: {guessed}.",
        seconds=round(marks.pace.seconds),
        known=counts[Fluency.KNOWS],
        worked=counts[Fluency.WORKS_OUT],
        guessed=counts[Fluency.GUESSES],
    )


async def _one_learner(interaction: Interaction, book: Markbook) -> Screen:
    (marks,), class_id = book.learners, book.group.id
    points = marks.change and f"{marks.change.points:+z.0f}"
    change = _("**On the same facts:** {points} points.", points=points) if points else None
    all_work = [
        progress.right_first_time(marks.correct, marks.asked) if marks.asked else None,
        _("Last answered {when}.", when=soon(marks.last_answered)) if marks.last_answered else None,
    ]
    buttons = [
        Button(_("Map"), route("marks-map", class_id, marks.user)),
        Button(_("Homework"), route("marks-homework-of", class_id, marks.user, 0)),
        Button(_("Back"), route("marks", class_id, 0)),
    ]
    return Screen(
        [
            lines(
                f"### {label(marks.name)}", f"{'⚠️ ' if marks.concerns else ''}{series(_verdict(book, marks))}"
            ),
            await chart(interaction, marks.secure_by_week, _("facts secure, of 78")),
            lines(
                progress.work_on(marks.weakest),
                change,
                _fluency(marks),
                small(_homework(marks)),
                small(" ".join(filter(None, all_work))),
            ),
            buttons,
        ]
    )


async def _whole_class(interaction: Interaction, book: Markbook) -> Screen:
    group, hardest = book.group, None
    setting = []
    if book.weakest:
        hardest = _("**Hardest for the class:** {facts}", facts=progress.named(book.weakest))
    if book.weakest and group.closed is None:
        facts = ",".join(f"{low}x{high}" for low, high in book.weakest)
        setting = [
            Button(_("Set these as homework"), route("homework-facts", group.id, facts), ButtonStyle.primary)
        ]
    return Screen(
        [
            _("### Marks for {name}", name=title(group)),
            await chart(interaction, book.secure_by_week, _("facts secure, of 78, on average")),
            lines(small(what_secure_means()), hardest),
            setting,
            [
                Button(_("Map"), route("marks-map", group.id, 0)),
                Button(_("CSV file"), route("marks-csv", group.id)),
                back(group.id),
            ],
        ]
    )


async def show_markbook(interaction: Interaction, ref: ClassRef) -> None:
    """The file is a message of its own, and the first: its preview would push the marks off a phone."""
    book = await read(interaction, ref)
    if book.learners:
        await replies.think(interaction)
        await _attach_csv(interaction, book)
    await replies.show(interaction, _overview(book, 0))


class MarkbookPages(Cog):
    @action("marks")
    async def overview(self, interaction: Interaction, class_id: int, page: int) -> None:
        await replies.show(interaction, _overview(await read(interaction, class_id), page))

    @action("marks-of")
    async def one_learner(self, interaction: Interaction, class_id: int, user: int) -> None:
        await replies.show(
            interaction, await _one_learner(interaction, await read(interaction, class_id, user))
        )

    @action("marks-class")
    async def whole_class(self, interaction: Interaction, class_id: int) -> None:
        await replies.show(interaction, await _whole_class(interaction, await read(interaction, class_id)))

    @action("marks-map")
    async def heat_map(self, interaction: Interaction, class_id: int, user: int) -> None:
        """With no user, it is the class's."""
        book = await read(interaction, class_id, user or None)
        name = label(book.learners[0].name) if user else title(book.group)
        above = route("marks-of", class_id, user) if user else route("marks-class", class_id)
        blocks = [
            f"### {name}",
            await progress.heat_map(interaction, book.scores, book.weakest),
            progress.read_off_the_board(sum(each.practised for each in book.learners)),
            [Button(_("Back"), above)],
        ]
        await replies.show(interaction, Screen(blocks))

    @action("marks-csv")
    async def spreadsheet(self, interaction: Interaction, class_id: int) -> None:
        await replies.think(interaction, new=True)
        await _attach_csv(interaction, await read(interaction, class_id))

    @action("marks-workbook")
    async def workbook(self, interaction: Interaction, class_id: int) -> None:
        await replies.think(interaction, new=True)
        await _attach_marks(interaction, await self.app.classes.workbook(actor(interaction), class_id))

    @action("class-reopen")
    async def reopen(self, interaction: Interaction, class_id: int) -> None:
        await self.app.classes.reopen(actor(interaction), class_id)
        await self.overview(interaction, class_id, 0)


async def setup(bot: Factorline) -> None:
    await bot.add_cog(MarkbookPages(bot))
