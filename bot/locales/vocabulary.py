"""The words that people type, as entries of the catalogues in the context `typed`.

Each is translated as a list, with commas between, of what people type for it. Capitals, accents and hyphens
make no difference, and a lone `-` says that the language has no such word. The names of months, weekdays and
countries come from Babel.

One word may stand in several entries.
"""

from dataclasses import dataclass

CONTEXT = "typed"
INSTRUCTION = "List what people type for this, with commas between, or write - if there is nothing."


@dataclass(frozen=True, slots=True)
class TypedWord:
    english: str
    """As the readers know it."""
    note: str
    """For translators."""


AND = TypedWord("and", "6, 7 and 8")
TO = TypedWord("to", "2 to 5; until Friday")
THE = TypedWord("the", "Any article, and what comes before a day of the month: the 5th")
SMALL_WORDS = TypedWord("of, from, in, on, please", "Small words that are skipped: in 10 days; from 2 to 5")
NUMBERS = TypedWord(
    "one, two, three … thirty-one", "All 31, in order. Put / between the forms of one number: un/une, deux"
)

TIMES = TypedWord("times", "4 times 7")
EQUALS = TypedWord("equals", "4 times 7 equals 28")
THEN = TypedWord("then", "Between the moves of a plan: 4x5 then 5x6")
SWAP = TypedWord("swap", "The move that takes over the first checker")
MARKER = TypedWord("marker", "marker on 4")
ROW = TypedWord("row", "row 3, column 7. Short forms too")
COLUMN = TypedWord("column", "row 3, column 7. Short forms too")
PIECE = TypedWord("piece", "piece A, in Clan Lines")

TABLE = TypedWord("table", "Whatever goes with a number to name a times table: the 7 times table")
ALL = TypedWord("all", "All the times tables")
EXCEPT = TypedWord("except", "all except 11")
IT_IS = TypedWord("it is, the answer is, I think, maybe", "Words around an answer that are skipped: it is 56")
OWN = TypedWord("own", "For the tables of homework: each learner's own level")
DONT_KNOW = TypedWord("don't know", "Gives up on a question")

OFF = TypedWord("off", "Turns a setting off: off, none, never")
BACK = TypedWord("back", "No longer away: I'm back; back on Friday")

TODAY = TypedWord("today", "A date")
TOMORROW = TypedWord("tomorrow", "A date")
DAY_AFTER_TOMORROW = TypedWord("day after tomorrow", "A date")
YESTERDAY = TypedWord("yesterday", "A date")
THIS = TypedWord("this", "this Friday")
NEXT = TypedWord("next", "Before or after its noun: next Friday; next week")
MINUTE = TypedWord("minute", "Singular and plural: in 30 minutes")
HOUR = TypedWord("hour", "Singular and plural: in 2 hours")
DAY = TypedWord("day", "Singular and plural: 10 days")
WEEK = TypedWord("week", "Singular and plural: 2 weeks")
MONTH = TypedWord("month", "Singular and plural: 2 months")
WEEKEND = TypedWord("weekend", "A date")
END = TypedWord("end", "end of the month")
FIRST = TypedWord("first", "The first day of a month, in words or in short: 1st")
CHRISTMAS = TypedWord("christmas", "25 December")
NEW_YEAR = TypedWord("new year", "1 January")

AT = TypedWord("at", "Before a time of day: at 8; about 8; between 8 and 9")
O_CLOCK = TypedWord("o'clock", "After an hour: 8 o'clock")
MORNING = TypedWord("morning", "8 in the morning")
AFTERNOON = TypedWord("afternoon", "3 in the afternoon")
NIGHT = TypedWord("night", "8 in the evening; 11 at night")
NOON = TypedWord("noon", "12:00")
MIDNIGHT = TypedWord("midnight", "0:00")
HALF_TO = TypedWord("half to", "Before the hour: with 8, it makes 7:30")
QUARTER_TO = TypedWord("quarter to", "Before the hour: with 8, it makes 7:45")
QUARTER_PAST = TypedWord("quarter past", "Before the hour: with 8, it makes 8:15")
AND_A_HALF = TypedWord("and a half", "After the hour: with 8, it makes 8:30")
AND_A_QUARTER = TypedWord("and a quarter", "After the hour: with 8, it makes 8:15")
LESS_A_QUARTER = TypedWord("less a quarter", "After the hour: with 8, it makes 7:45")

TIME_ZONE = TypedWord("time zone", "Skipped beside the name of a place: Berlin time")
CENTRAL_EUROPEAN = TypedWord("CET", "Names for Central European Time, in winter and in summer")
