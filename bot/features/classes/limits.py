"""How large a class may grow. Each keeps a message, a menu or the markbook within bounds."""

from bot.clock import DAY

NAME_LENGTH = 60
LEARNERS = 200
TUTORS = 4
CLASSES_IN_A_SERVER = 100
CLASSES_TAUGHT = 20
CLASSES_JOINED = 10
"""Every answer is written once for each."""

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
