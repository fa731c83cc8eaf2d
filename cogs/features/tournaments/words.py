"""How a tournament is named, how it stands, and how it ended."""

from bot import limits
from bot.features.tournaments import draw
from bot.features.tournaments.model import FEWEST, KNOCKOUT, Division, Seasons, Tournament
from bot.features.tournaments.views import Title
from bot.locales import _, listing, ngettext
from bot.locales.signs import separator
from bot.people.person import mention
from cogs.ui.words import event_link, on


def division_name(division: Division) -> str:
    if division.levels == 1:
        return _("Season {season}", season=division.season)
    return _("Season {season}, division {level}", season=division.season, level=division.level)


def linked(tournament: Tournament) -> str:
    link = event_link(tournament.event)
    return f"{link}{separator()}{division_name(tournament.division)}" if tournament.division else link


def sign_up_end(tournament: Tournament) -> float:
    return tournament.created + limits.SIGN_UP_LIFE


def progress(tournament: Tournament) -> str:
    games, count = tournament.games, len(tournament.entrants)
    total = count - 1 if tournament.format == KNOCKOUT else count * (count - 1) // 2
    return _("{done} of {total} games decided", done=sum(bool(each.settled) for each in games), total=total)


def outlook(seasons: Seasons) -> str:
    if seasons.paused == "barred":
        return _("⏸️ The league is paused, since this server keeps games out of its channel.")
    if seasons.paused:
        return _("⏸️ The league is paused until it has {fewest} players who aren't away.", fewest=FEWEST)
    return _("Season {season} starts {when}.", season=seasons.number + 1, when=on(seasons.next_start))


def verdict(tournament: Tournament) -> str:
    if tournament.lapsed:
        return _("Sign-up ran out before it was started. Open another with `/tournament`.")
    if tournament.cancelled:
        return _("This tournament was called off.")
    if draw.nobody_moved(tournament):
        return _("It's over, with no winner, since nobody made a move.")
    if not (winners := [mention(user) for user in draw.champions(tournament)]):
        return _("It's over, with no winner, since those who could have won it withdrew.")
    if tournament.division:
        return ngettext(
            "🎉 **{players} comes first!**",
            "🎉 **{players} share first place!**",
            len(winners),
            players=listing(winners),
        )
    return ngettext(
        "🎉 **{players} wins the tournament!**",
        "🎉 **{players} share the tournament!**",
        len(winners),
        players=listing(winners),
    )


def champions_line(title: Title) -> str:
    return f"**{listing(map(mention, title.champions))}**{separator()}{linked(title.tournament)}"
