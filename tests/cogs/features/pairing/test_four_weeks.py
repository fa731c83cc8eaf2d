"""A server of eight, on default settings, for four weeks."""

import logging
from random import Random

from bot.clock import DAY, HOUR
from bot.matches.actions.finding import ById
from bot.matches.actions.moves import Tapped
from bot.matches.model import Ending
from bot.matches.rows import matches
from bot.people.actor import Actor
from cogs.ui import replies
from tests.support.seeking import ask

DAYS = 28


def winning_or_any(state, rng):
    moves = state.legal_moves()
    return next((move for move in moves if state.apply(move).outcome), None) or rng.choice(moves)


class FirstSeatStarts(Random):
    """Jobs draw their lots in no fixed order, and that must not change how the games go."""

    def randrange(self, *bounds):
        return 0 if bounds == (2,) else super().randrange(*bounds)


async def test_the_keen_player_keeps_five_games_going_without_a_challenge(world, caplog):
    """Everyone comes once a day. The bot restarts halfway, and near the end one of the others quits."""
    caplog.set_level(logging.DEBUG, replies.log.name)
    keen, quitter = world.ann, world.bob
    world.rng = world.app.rng = FirstSeatStarts(1)
    others = [quitter, world.cat, world.dan, *(world.person(name) for name in ("eve", "fay", "gus", "hal"))]
    names = {person.id: person.name for person in (keen, *others)}
    await ask(keen, 5)
    for person in others:
        await ask(person)

    async def visit(person, day):
        """Moves are made below the cogs, to save time. Pairing, threads and notices are the real ones."""
        for match in await world.app.read(lambda tx: matches.waiting_on(tx.db, person.id)):
            rng = Random(f"{day} {[names[seat.user] for seat in match.seats]}")
            move = Tapped(str(winning_or_any(match.state, rng)))
            await world.app.matches.play(Actor(person.id, match.venue), ById(match.id), move)

    games_going = []
    for day in range(DAYS):
        if day == DAYS // 2:
            await world.restart(down=HOUR)
        if day == DAYS - 5:
            others.remove(quitter)
        for person in (keen, *others):
            await visit(person, day)
        await world.wait(30)
        hers = await world.app.read(lambda tx: matches.open_for(tx.db, keen.id))
        assert len({frozenset(match.people) for match in hers}) == len(hers)
        games_going.append(len(hers))
        if len(hers) < 5:
            # Only while all the others have the one game that they asked for.
            assert await world.app.pairing.drop_in(keen.id, world.guild.id) == (True, 0)
        # Stopping for each notice in between would take several times as long.
        world.now += DAY
        await world.app.beat([0], 1)
        await world.tick()

    played = await world.matches()
    assert set(games_going) <= {4, 5} and games_going.count(5) >= DAYS - 2
    assert all(match.paired for match in played)
    assert not [message for message in caplog.messages if message.startswith("Refused interaction")]
    assert sum(keen.id in match.people for match in played) >= 10
    (lost_on_time,) = [each for each in played if each.result and each.result.reason is not Ending.PLAYED_OUT]
    assert quitter.id in lost_on_time.people
    assert not [match for match in played if match.result is None and quitter.id in match.people]
