"""Holds what the bot has shown against what its database says."""

from collections import defaultdict

from msgspec.structs import replace
from sqlalchemy import select

from bot.matches.model import Status
from bot.matches.rows import matches
from bot.store import tables
from cogs.games.clanlines import presenter as clanlines
from cogs.games.lineoffour import presenter as lineoffour
from rules.game import replay
from tests.support.loopback.table import Board
from tests.support.loopback.world import nameless

_PRESENTERS = {"lineoffour": lineoffour.PRESENTER, "clanlines": clanlines.PRESENTER}
_PHASES = {Status.WAITING: "invitation", Status.ACTIVE: "playing", Status.FINISHED: "over"}


async def matches_in(database, channels, since=0.0):
    wanted = select(tables.matches.c.id).where(
        tables.matches.c.channel_id.in_([channel.id for channel in channels]),
        tables.matches.c.updated >= since,
    )
    return await database.read(lambda db: list(matches.load_many(db, db.scalars(wanted).all()).values()))


async def leases(database, kind):
    """The rows of the jobs that some process has claimed."""
    claimed = select(tables.jobs).where(tables.jobs.c.kind == kind.value, tables.jobs.c.owner.is_not(None))
    return await database.read(lambda db: db.execute(claimed).all())


def is_shown(discord, match):
    """Whether the match's own board is up to date, and no computer is still to move."""
    board = Board.read(discord.messages[match.board]) if match.board in discord.messages else None
    if board is None or board.phase != _PHASES[match.status]:
        return False
    return match.status is not Status.ACTIVE or board.version == match.version


async def boards_catch_up(discord, database, channels, since=0.0):
    async def caught_up():
        return all(is_shown(discord, match) for match in await matches_in(database, channels, since))

    await discord.until(caught_up)


async def check_moves(database, table):
    """No move or roll that a recorded table was shown is lost or changed, and none is made twice."""
    stored = {match.id: match for match in await matches_in(database, [table.channel])}
    states = {
        key: replay(match.kind.rules, match.setup, match.log) for key, match in stored.items() if match.setup
    }
    for board in table.shown:
        match = stored[board.match]
        assert board.phase != "over" or match.result, f"match {match.id} lost its ending"
        # A step follows a board of the same version, and may have no room for the story.
        if board.version and not board.is_a_step:
            made = board.version - 1
            assert made <= len(match.log), f"match {match.id} lost move {made}"
            then = replace(match, play=match.play.with_log(match.log[:made]))
            story = _PRESENTERS[match.game].story(then, states[match.id][made], conceal=False)
            story, shown = (text.replace("\N{NO-BREAK SPACE}", " ") for text in (story, board.message.text))
            assert nameless(story) in nameless(shown), f"match {match.id} now says {story!r}: {shown}"
    for key, positions in states.items():
        match = stored[key]
        by_people = [
            (move, index > 0 and _is_forced(*positions[index - 1 : index + 1]))
            for index, move in enumerate(match.log)
            if match.seats[positions[index].to_move].user
        ]
        _check_attempts(by_people, [attempt for attempt in table.attempts if attempt.match == key])


def _is_forced(earlier, position):
    return earlier.turn == position.turn and len(position.legal_moves()) == 1


def _end_of(attempt, logged, start):
    """A tap also plays the moves of its turn that leave no choice."""
    end = start + 1
    while not attempt.typed and end < len(logged) and logged[end][1]:
        end += 1
    return end


def _check_attempts(logged, attempts):
    """The log must be all the answered attempts and some of the others, each once and in order."""
    lengths = {0}
    for attempt in attempts:
        # A logged roll has its dice after the notation.
        starts = (n for n in lengths if n < len(logged) and logged[n][0].startswith(attempt.notation))
        grown = {_end_of(attempt, logged, start) for start in starts}
        lengths = grown if attempt.answer else grown | lengths
    assert len(logged) in lengths, f"{logged} does not follow from {[each.notation for each in attempts]}"


async def noticed(discord, database, channels):
    """The matches there, once the bot has noted a notice for each."""

    async def all_noted():
        found = await matches_in(database, channels)
        return all(match.turn.stage for match in found) and found

    return await discord.until(all_noted)


def check_notices(discord, stored):
    """Each match's notice shows once, and kept its nonce. Gives how many requests each took."""
    nonces, showing = defaultdict(list), defaultdict(list)
    for request in discord.requests("POST /channels/*/messages"):
        for user in request.body["allowed_mentions"].get("users", ()):
            nonces[int(user)].append(request.body["nonce"])
    for message in discord.messages.values():
        for user in message.pinged:
            showing[user].append(message.id)
    for match in stored:
        assert len(set(nonces[match.waits_on])) == 1, f"the notice of match {match.id} changed its nonce"
        assert showing[match.waits_on] == [match.turn.notice[1]], f"match {match.id} lacks one notice"
        assert f"/{match.channel}" in discord.messages[match.turn.notice[1]].notification
    return [len(nonces[match.waits_on]) for match in stored]
