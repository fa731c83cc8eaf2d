"""What messages and the spreadsheet both say of homework and learners."""

from bot.features.classes.markbook import Concerns
from bot.features.classes.model import HomeworkStatus
from bot.locales import _, listing, ngettext


def standing_in_words(standing: HomeworkStatus) -> str:
    return {
        HomeworkStatus.NOT_STARTED: _("not started"),
        HomeworkStatus.STARTED: _("started"),
        HomeworkStatus.OVERDUE: _("overdue"),
        HomeworkStatus.DONE: _("done"),
        HomeworkStatus.LATE: _("done late"),
    }[standing]


def concerns_in_words(concerns: Concerns) -> list[str]:
    if concerns.nothing_done:
        return [_("nothing done yet")]
    words = [_("finds most tables hard")] if concerns.struggling else []
    if tables := concerns.weak_tables:
        words.append(
            ngettext(
                "finds the {tables} times table hard",
                "finds the {tables} times tables hard",
                len(tables),
                tables=listing(tables),
            )
        )
    if concerns.quiet:
        words.append(_("nothing for two weeks"))
    if concerns.overdue:
        words.append(ngettext("{count} overdue", "{count} overdue", concerns.overdue))
    return words
