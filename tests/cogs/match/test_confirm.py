"""`/settings confirm`."""

import pytest

from bot.games.clanlines.requests import Multiply, Throw
from bot.games.lineoffour.typed_moves import Typed
from bot.matches.actions.finding import ById
from bot.matches.actions.moves import Confirmed, Tapped
from bot.matches.actions.outcomes import Asked, Moved, Previewed
from bot.store import tables
from rules.clanlines.moves import Roll
from rules.clanlines.parts import Card, Die
from rules.errors import IllegalMove
from tests.support import clans
from tests.support.games import reload
from tests.support.remote import Remote


@pytest.fixture
async def remote(world):
    remote = Remote(world)
    await remote.choose(world.ann, confirm=True)
    return remote


async def play(world, match, request):
    return await world.app.matches.play(Remote(world).actor(world.ann, match), ById(match.id), request)


async def test_a_tap_or_a_command_is_shown_privately_until_it_is_confirmed(world):
    assert "Confirm my moves: **on**" in (await world.ann.slash("settings", confirm=True)).text
    match = await Remote(world).start(world.bob, world.ann, moves=["4x7"])
    tapped = (await world.ann.tap("4x5")).message
    typed, spare = [(await world.ann.slash("lineoffour move", factors="7 7")).message for _ in range(2)]
    assert tapped.private and "Markers on 4 and 5" in tapped.alt
    assert typed.private and "Both markers on 7" in typed.alt
    await world.ann.tap("Cancel", spare)
    assert (await reload(world, match)).revision == match.revision and spare.controls == []

    await world.restart()
    await world.ann.tap("Confirm move", typed)
    assert (await world.ann.tap("Confirm move", tapped)).refuses("out of date")
    assert (await reload(world, match)).log == ("4x7", "7x7") and "7 × 7" in world.board().text
    assert (await Remote(world).move(world.bob, match, "7x8")).log[-1] == "7x8"
    with pytest.raises(IllegalMove):
        await play(world, match, Typed("1x1"))


async def test_in_the_inbox_and_in_a_private_game(world, remote):
    match = await remote.start(world.bob, world.ann, moves=["4x7"])
    desk = (await world.ann.slash_in_dm("games")).message
    for label in ("turns", "4x5", "Back to the board", "4x6"):
        await world.ann.tap(label, desk)
    assert (await reload(world, match)).log == ("4x7",)
    await world.ann.tap("Confirm move", desk)
    assert (await reload(world, match)).log == ("4x7", "4x6") and "caught up" in desk.text

    desk = (await world.ann.slash("lineoffour computer", first="me", style="words", private=True)).message
    for label in ("4", "4x7"):
        await world.ann.tap(label, desk)
    assert desk.alt is None and "Markers on 4 and 7" in desk.text and (await world.match()).log == ()
    await world.ann.tap("Confirm move", desk)
    assert len((await world.match()).log) == 2 and "Menu" in desk.labels


async def test_a_learner_gives_the_product_first_and_only_once(world, remote):
    match = await remote.start(world.bob, world.ann, moves=["4x7"])
    await remote.choose(world.ann, practice=True)
    assert isinstance(await play(world, match, Confirmed("7x8")), Asked)
    shown = (await world.ann.fill(await world.ann.tap("7x8"), 56)).message
    assert "Markers on 7 and 8" in shown.alt and "Within reach" not in shown.alt

    for request in (Tapped("7x8"), Typed("7x8=56"), Typed("7x9=63")):
        assert isinstance(await play(world, match, request), Previewed)
    assert (await reload(world, match)).log == ("4x7",)
    await world.ann.tap("Confirm move", shown)
    assert (await reload(world, match)).log == ("4x7", "7x8")
    assert [row["asked"] for row in await world.rows(tables.facts)] == [1, 1]


async def test_a_roll_stands_and_only_its_use_is_confirmed(world, remote):
    match = await remote.start(world.ann, world.bob, game="clanlines")
    rolled = await world.ann.slash("clanlines roll", first="high", second="low")
    (roll,) = (match := await reload(world, match)).log
    square = str(match.state.targets()[0])
    shown = (await world.ann.slash("clanlines place", square=square)).message
    assert not rolled.private and shown.private and (await reload(world, match)).log == (roll,)
    await world.ann.tap("Confirm move", shown)
    assert (await reload(world, match)).log == (roll, f"place:{square}:A")


@pytest.mark.parametrize(
    ("dice", "request_"),
    [
        ("own", Throw(Roll(Die.HIGH, Die.LOW), "3 5")),
        ("bot", Tapped("card:multiplier:high")),
        ("bot", Multiply(Die.HIGH, None, 3)),
    ],
)
async def test_no_throw_of_any_kind_can_be_taken_back(world, remote, dice, request_):
    match = await clans.arrange(world, clans.ALL_ON, Card.MULTIPLIER, dice=dice, style="emoji")
    assert isinstance(await play(world, match, request_), Moved)
    assert len((await reload(world, match)).log) > len(match.log)


async def test_a_chosen_number_shows_no_product_to_a_learner(world, remote):
    log = [*clans.ALL_ON, "card:multiplier:high:7"]
    await clans.arrange(world, log, Card.MULTIPLIER, practice=True, style="emoji")
    shown = (await world.ann.tap("choose:8")).message
    assert "Confirm move" in shown.labels and "56" not in shown.text + shown.alt


async def test_a_card_that_the_move_would_win_stays_unseen(world, remote):
    log = [*clans.ALL_ON[:8], "roll:high:low:9x5"]
    match = await clans.arrange(world, log, Card.REMOVE, style="emoji")
    preview = await play(world, match, Tapped("place:9x5:C"))
    assert len(preview.after.hands[0]) == 1 and Card.REMOVE not in (
        *preview.after.hands[0],
        *preview.after.deck,
    )
    assert (await reload(world, match)).revision == match.revision


async def test_a_vote_is_confirmed_too(world, remote):
    lobby = (await world.ann.slash("lineoffour teams", style="emoji", first="me")).message
    match = await world.match()
    for person, side in ((world.ann, "Team Fox"), (world.cat, "Team Fox"), (world.bob, "Team Owl")):
        await remote.do(person, "join_side", match, side)
    await world.ann.tap("Start", lobby)
    shown = (await world.ann.slash("lineoffour move", factors="4x7")).message
    assert (await world.match()).ballot.votes == {}
    await world.ann.tap("Confirm vote", shown)
    assert (await world.match()).ballot.votes == {world.ann.id: "4x7"}
