"""A term that goes from easy tables to hard, for simulated learners."""

import math

TOPICS = ("2, 5, 10", "3, 4", "2-5", "11, 9", "3, 6", "4, 8", "6, 7", "7, 8", "9, 12", "6-9")
_HARDNESS = {1: 0, 2: 0.2, 3: 0.5, 4: 0.6, 5: 0.3, 6: 0.9, 7: 1.1, 8: 1, 9: 0.8, 10: 0, 11: 0.3, 12: 1}


def chance(ability, fact):
    """Of a right answer. The bot knows nothing of how hard these facts are."""
    return 1 / (1 + math.exp(_HARDNESS[fact[0]] + _HARDNESS[fact[1]] - 1 - ability))
