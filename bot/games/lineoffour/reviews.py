"""Solves every position of a finished game of Line of Four."""

from bot.games.lineoffour import LINE_OF_FOUR
from bot.matches.model import Match
from bot.workers import Pool, Workers
from rules import lineoffour
from rules.computer import coach
from rules.computer.coach import Review


async def review(workers: Workers, match: Match) -> Review:
    start = match.of(LINE_OF_FOUR).started.with_log(()).state
    return await workers.run(
        Pool.STUDY, coach.review, start, [lineoffour.read_move(move) for move in match.log]
    )
