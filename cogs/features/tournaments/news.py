"""The news of tournaments, in words."""

from bot.features.tournaments import news
from bot.features.tournaments.league import seasons_of
from bot.features.tournaments.model import Tournament
from bot.locales import _
from cogs.features.tournaments.words import linked, outlook, sign_up_end, verdict
from cogs.match.screens.buttons import play_my_turns
from cogs.match.wording import news_text
from cogs.ui.words import soon


def _about(tournament: Tournament, what: str) -> str:
    return _("{game}: {what}", game=linked(tournament), what=what)


@news_text(news.TournamentEnded)
def _ended(piece: news.TournamentEnded, tournament: Tournament, reader: int | None) -> str:
    return _about(tournament, verdict(tournament))


@news_text(news.GamesBegan, play_my_turns)
def _began(piece: news.GamesBegan, tournament: Tournament, reader: int | None) -> str:
    if tournament.seasons:
        return _about(tournament, _("Season {season} has begun!", season=tournament.seasons.number))
    return _about(tournament, _("The games have begun!"))


@news_text(news.SignUpEnding)
def _sign_up_ending(piece: news.SignUpEnding, tournament: Tournament, reader: int | None) -> str:
    ends = soon(sign_up_end(tournament))
    return _about(
        tournament, _("Sign-up ends {when}. Tap **Start** by then, or it won't be played.", when=ends)
    )


@news_text(news.TimedOut)
def _timed_out(piece: news.TimedOut, tournament: Tournament, reader: int | None) -> str:
    what = _("Your time ran out twice, so you're withdrawn.")
    return _about(tournament, f"{what} {_come_back()}" if tournament.division else what)


@news_text(news.LeftOut)
def _left_out(piece: news.LeftOut, league: Tournament, reader: int | None) -> str:
    return _about(league, _("You made no move last season, so you're sitting out.") + f" {_come_back()}")


def _come_back() -> str:
    return _("Tap **Join** there to play next season.")


@news_text(news.LeaguePaused)
def _paused(piece: news.LeaguePaused, league: Tournament, reader: int | None) -> str:
    return _about(league, outlook(seasons_of(league)))
