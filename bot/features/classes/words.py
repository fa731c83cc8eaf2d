"""What messages and the spreadsheet both say of homework and learners."""

from bot.features.classes.markbook import Concerns
from bot.features.classes.measures import Fluency, Trend
from bot.features.classes.model import HomeworkStatus
from bot.locales import _, listing, ngettext, pgettext


def standing_in_words(standing: HomeworkStatus) -> str:
    return {
        HomeworkStatus.NOT_STARTED: _("not started"),
        HomeworkStatus.STARTED: _("started"),
        HomeworkStatus.OVERDUE: _("overdue"),
        HomeworkStatus.DONE: _("done"),
        HomeworkStatus.LATE: _("done late"),
        HomeworkStatus.EXCUSED: _("excused"),
        HomeworkStatus.AWAY: pgettext("a learner", "away"),
    }[standing]


def trend_in_words(trend: Trend) -> str:
    return {Trend.RISING: _("improving"), Trend.STEADY: _("steady"), Trend.FALLING: _("slipping")}[trend]


def fluency_in_words(fluency: Fluency) -> str:
    return {
        Fluency.KNOWS: _("knows by heart"),
        Fluency.WORKS_OUT: _("works it out"),
        Fluency.GUESSES: _("may be guessing"),
        Fluency.LEARNING: _("still learning"),
    }[fluency]


def concerns_in_words(concerns: Concerns) -> list[str]:
    if concerns.nothing_done:
        return [_("nothing done yet")]
    words = [fluency_in_words(Fluency.GUESSES)] if concerns.guessing else []
    if concerns.struggling:
        words.append(_("finds most tables hard"))
    if concerns.falling:
        words.append(trend_in_words(Trend.FALLING))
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
