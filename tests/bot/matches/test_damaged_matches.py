"""A match whose log can't be replayed is set aside, and holds up nothing else."""

import pytest
from msgspec.structs import replace
from sqlalchemy import update

from bot.clock import HOUR
from bot.matches.model import Ending, Status
from bot.matches.play import Play
from bot.matches.rows.bodies import encode_match
from bot.store import tables
from tests.support.games import play_line, reload

DAMAGE = {
    "unreadable move": lambda play: play.with_log(("4x7", "nonsense")),
    "illegal move": lambda play: play.with_log(("4x7", "4x7")),
    "unknown rules": lambda play: Play(play.game, 99, play.setup, play.log),
}


async def damage(world, match, how):
    body = encode_match(replace(match, play=DAMAGE[how](match.play)))
    statement = update(tables.matches).where(tables.matches.c.id == match.id).values(body=body)
    await world.app.database.write(lambda db: db.execute(statement))


async def begun(world, channel=None):
    match = await world.start("lineoffour", channel=channel, clock="1h", style="emoji")
    return await play_line(world, match, ["4x7", "1x4"])


async def assert_set_aside(world, match, caplog):
    match = await reload(world, match)
    assert match.result.cancelled and match.result.reason is Ending.DAMAGED and len(match.log) == 2
    assert "damaged" in world.board_of(match).text
    (error,) = [record for record in caplog.records if record.levelname == "ERROR"]
    assert str(match.id) in error.getMessage()
    caplog.clear()


@pytest.mark.parametrize("how", DAMAGE)
async def test_the_players_other_clocks_run_on(world, caplog, how):
    broken, sound = await begun(world), await begun(world, world.guild.create_text_channel("hall"))
    await damage(world, broken, how)
    await world.wait(HOUR + 5)
    assert (await reload(world, sound)).result.reason is Ending.TIME
    await assert_set_aside(world, broken, caplog)


async def test_a_tap_is_told_and_frees_the_seats(world, caplog):
    broken = await begun(world)
    await damage(world, broken, "illegal move")
    assert (await world.ann.tap("4x8")).refuses("damaged")
    await assert_set_aside(world, broken, caplog)
    export = await (await world.ann.slash("lineoffour export")).message.json()
    assert (export["reason"], export["moves"]) == ("record damaged", ["4x7", "4x7"])
    assert (await world.start("lineoffour")).status is Status.ACTIVE
