"""Limits on what one person can ask for, set well above real use."""

from bot.clock import DAY
from bot.errors import Refusal
from bot.locales import _

OPEN_MATCHES = 100
"""With those that can start without another word from the player, so that no start has to be refused."""
OPEN_INVITATIONS = 25
CHALLENGES_A_MINUTE = 20
PINGS_A_DAY = 3
"""By one person's invitations to another that come to nothing."""
BLOCKS = 100
PAIRED_GAMES = 5
"""That one request keeps going."""
PAIRINGS_A_DAY = 3
"""Of the same two people unasked, so that resigning at once is no way to pester."""
OPEN_TOURNAMENTS = 10
TOURNAMENTS_A_DAY = 20
TOURNAMENT_NAME = 40
GAMES_AT_ONCE = 12
"""For one player in one round robin or league, on a clock of a day or more."""
ALLOWED_CHANNELS = 50
TYPED_CHARACTERS = 200
TEAM_MEMBERS = 100
"""For each side: as many as one message may ping."""
OPEN_REQUESTS = 10
"""To join one side of a game under way."""
ASK_AGAIN_AFTER = DAY
ROUNDS = 100
"""Of a short game."""
PLANNED_LINES = 10
"""For one player in one match."""
MOVES_IN_A_LINE = 20
"""So that all their lines fit in one message."""
PASSES_BY_ORDERS = 5
"""In a row, so that two players' standing orders never play on for long with nobody there."""
MOVES_TRIED = 40
"""On the analysis board: as many as a control's 100 characters can carry."""

INVITATION_LIFE = 3 * DAY
REQUEST_LIFE = 14 * DAY
"""Of a request to be paired, with no game and no sign of whoever asked."""
SIGN_UP_LIFE = 14 * DAY
AWAY_DAYS_A_YEAR = 30
HOLIDAYS_A_YEAR = 60
QUIET_HOURS_A_DAY = 16
"""Leaves waking time for a last call on the shortest clock that quiet hours apply to."""
REMOVED_SERVER_LIFE = 30 * DAY


def check_length(text: str) -> None:
    if len(text) > TYPED_CHARACTERS:
        raise Refusal(
            _(
                "That is too long for me to read: the most is {most} characters. "
                "Try again with something short, or pick a suggestion.",
                most=TYPED_CHARACTERS,
            ),
            code="too-long",
        )
