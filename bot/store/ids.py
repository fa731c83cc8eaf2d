"""How columns hold what is not a Discord id: 0 for no server, and a negative alias for a former player."""

from bot.people.person import FormerPlayer, Person

NO_SERVER = 0


def guild_column(guild: int | None) -> int:
    return NO_SERVER if guild is None else guild


def guild_in(column: int) -> int | None:
    return None if column == NO_SERVER else column


def person_column(person: Person) -> int:
    return -person.alias if isinstance(person, FormerPlayer) else person


def person_in(column: int) -> Person:
    return FormerPlayer(-column) if column < 0 else column
