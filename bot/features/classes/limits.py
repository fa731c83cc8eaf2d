"""How large a class may grow. Each keeps a message, a menu or the markbook within bounds."""

from bot.clock import DAY, MINUTE

NAME_LENGTH = 60
LEARNERS = 200
TUTORS = 4
CLASSES_IN_A_SERVER = 100
CLASSES_TAUGHT = 20
CLASSES_JOINED = 10
"""Every answer is written once for each."""
INVITATIONS = 5
"""So many of the latest are kept up to date."""

KEPT_DAYS = 30
KEPT = KEPT_DAYS * DAY
"""How long a closed class, or the marks of someone who is out of one, can be brought back."""
HELD = 5 * MINUTE
"""Work done elsewhere waits so long, so that one request to Discord answers for all of it."""

QUESTIONS = 100
DAYS_TO_DO = 120
OPEN_HOMEWORK = 10
HOMEWORK = 200
"""In all: daily homework for a school year."""
OVERDUE_LISTED = 28 * DAY
"""After this long, late work is no longer put before its learner. Its button still works."""

PLAYERS = 48
"""In one `/class play`: as many as its one message can list."""
ROUNDS_AT_ONCE = 5
ROLL_CALL_LIFE = DAY
