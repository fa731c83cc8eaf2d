import pytest

from bot.matches import turns
from bot.matches.actions.referee import TIMEOUTS_TO_REMOVE
from bot.matches.model import Ending
from rules.clanlines.parts import Card
from rules.grid import Square
from tests.support.clans import ALL_ON, BOB, arrange, bring_on, turn
from tests.support.shortcuts import set_log


async def test_a_roll_is_shown_with_its_squares_and_never_rolled_again(world):
    await world.start("clanlines")
    reply = await world.ann.slash("clanlines roll", first="high", second="low")
    high, low = (await world.match()).state.roll
    assert 7 <= high <= 12 and 1 <= low <= 6
    assert f"**{high} × {low} = {high * low}**" in reply.text
    assert reply.message.labels[:2] == [f"Row {low}, column {high}", f"Row {high}, column {low}"]

    await world.restart()
    assert (await world.ann.slash("clanlines roll", first="low", second="low")).refuses("already rolled")
    assert (await world.match()).state.roll == (high, low)


async def test_taking_a_piece_is_labelled_and_told(world):
    await arrange(world, [*turn(9, 4, "A"), "roll:high:low:9x4"])
    reply = await world.bob.tap("Row 9, column 4 (take 🟥 A)")
    assert "put A on row 9, column 4, sending 🟥 A off" in reply.text


async def test_picking_a_piece_or_a_nudge_can_be_cancelled(world):
    match = await arrange(world, [*ALL_ON, "roll:high:low:9x4"])
    options = world.board().labels
    await world.ann.tap("Row 4, column 9")
    assert world.board().labels[:6] == [*"ABCDE", "Cancel"]
    await world.ann.tap("Cancel")
    await world.ann.tap("Nudge B")
    assert "⬅️" not in world.board().labels
    await world.ann.tap("Cancel")
    assert world.board().labels == options and (await world.match()).log == match.log

    await world.ann.tap("Nudge B")
    assert "nudged B up" in (await world.ann.tap("⬆️")).text


async def test_placing_by_command_asks_which_piece_and_suggests_squares(world):
    await arrange(world, [*ALL_ON, "roll:high:low:8x3"])
    assert list((await world.ann.suggestions("clanlines place", "square")).values()) == ["3x8", "8x3"]
    assert list((await world.ann.suggestions("clanlines place", "square", "8")).values()) == ["8x3"]
    assert list((await world.ann.suggestions("clanlines place", "piece", "")).values()) == list("ABCDE")
    (shown,) = await world.ann.suggestions("clanlines place", "square", "8")
    assert (await world.ann.slash("clanlines place", square=shown)).refuses("Which one should move?")
    assert (await world.ann.slash("clanlines place", square="5x5")).refuses("doesn't reach")

    question = await world.ann.slash("clanlines place", square="8 × 3")
    assert question.refuses("Which one should move?")
    await world.ann.tap("Put E on row 8, column 3", question.message)
    assert (await world.match()).state.pieces[0][4] == Square(8, 3)


async def test_more_squares_than_a_menu_or_autocomplete_holds(world):
    twelves = [(2, 6), (3, 4), (6, 2), (12, 1), (1, 12)]
    log = bring_on(twelves, BOB)
    match = await arrange(world, [*log, "roll:low:low:3x4"], squares="anywhere")
    targets = match.state.targets()
    assert len(targets) > 25
    assert sum(label.startswith("Row") for label in world.board().labels) == len(targets)
    assert len(await world.ann.suggestions("clanlines place", "square")) == 25
    assert set((await world.ann.suggestions("clanlines place", "square", "12x")).values()) >= {"12x2"}


async def test_hands_are_private_and_only_counts_are_public(world):
    await arrange(world, ALL_ON)
    assert (await world.ann.slash("clanlines hand")).refuses("Remove a piece")
    assert (await world.bob.tap("My cards")).refuses("no cards")
    assert (await world.cat.tap("My cards")).refuses("not a player")
    board = world.board()
    assert "1 card" in board.alt
    assert "remove" not in f"{board.text}{board.alt}{board.controls}".lower()
    theirs = await (await world.bob.slash("clanlines export")).message.file()
    assert b"remove" not in theirs and b"deck" not in theirs
    assert (await (await world.ann.slash("clanlines export")).message.json())["hand"] == ["remove"]


async def test_a_card_that_is_not_held_or_not_yet_playable(world):
    await arrange(world, ALL_ON[:12])
    assert (await world.ann.slash("clanlines card", name="again")).refuses("don't hold Roll again")
    assert (await world.ann.slash("clanlines card", name="remove", square="1x1")).refuses("all five")
    hand = await world.ann.slash("clanlines hand")
    assert hand.refuses("all five") and hand.message.labels == []


CARDS = {
    Card.REMOVE: ([], ["B"], {"square": "21"}, "card:remove:3x7"),
    Card.NUDGE: (
        [],
        ["nudge:1x1", "⬆️"],
        {"square": "1x1", "direction": "up"},
        "card:nudge:1x1:up",
    ),
    Card.AGAIN: (["roll:low:low:2x2"], ["Roll again"], {}, "card:again"),
    Card.MULTIPLIER: (
        [],
        ["High (7 to 12)"],
        {"die": "high"},
        "card:multiplier:high:",
    ),
}


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize("by_tap", [True, False])
async def test_each_card_by_taps_and_by_command(world, card, by_tap):
    before, taps, options, logged = CARDS[card]
    await arrange(world, [*ALL_ON, *before], card)
    if by_tap:
        hand = (await world.ann.tap("My cards")).message
        for label in taps:
            await world.ann.tap(label, hand)
    else:
        await world.ann.slash("clanlines card", name=card.value, **options)
    match = await world.match()
    assert match.log[-1].startswith(logged) and match.state.hands[0] == ()
    assert "played" in world.board().text


async def test_a_cards_target_can_be_cancelled_and_the_card_stays_secret(world):
    match = await arrange(world, ALL_ON)
    before = world.board().text
    targets = await world.ann.slash("clanlines card", name="remove")
    assert targets.refuses("Which piece leaves")
    assert len(await world.ann.suggestions("clanlines card", "square", name="remove")) == 5
    assert "Your 1 card" in (await world.ann.tap("Cancel", targets.message)).text
    assert await world.match() == match and world.board().text == before


async def test_a_multiplier_in_one_command_or_not_at_all(world):
    match = await arrange(world, ALL_ON, Card.MULTIPLIER)
    assert (await world.ann.slash("clanlines card", name="multiplier", die="low", number=13)).refuses(
        "1 to 12"
    )
    assert await world.match() == match
    await world.ann.slash("clanlines card", name="multiplier", die="low", number=9)
    assert (await world.match()).state.roll[1] == 9


async def test_with_five_on_a_square_is_picked_and_lit_and_then_a_piece(world):
    await arrange(world, [*ALL_ON, "roll:high:low:7x3"])
    assert world.board().labels[:3] == ["Pass", "Row 3, column 7 (take 🟣 B)", "Row 7, column 3"]
    assert "Which piece moves to row 3, column 7?" in (await world.ann.tap("to:3x7")).text
    await world.ann.tap("E")
    assert (await world.match()).state.pieces[0][4] == Square(3, 7)


async def test_a_hand_offers_only_what_can_be_played_and_follows_the_turn(world):
    log = [*ALL_ON, *turn(9, 6, "D"), "roll:low:low:2x2"]
    await arrange(world, log, Card.MULTIPLIER, Card.AGAIN)
    hand = (await world.ann.tap("My cards")).message
    assert hand.labels == ["Refresh"]
    await world.bob.tap("Pass")
    assert hand.labels == ["Low (1 to 6)", "High (7 to 12)", "Refresh"]
    await world.ann.tap("Low × low")
    assert hand.labels == ["Roll again", "Refresh"]


@pytest.mark.parametrize(
    ("before", "by_tap", "folded"),
    [([], True, True), ([], False, False), ([*turn(1, 2, "A"), *turn(4, 4, "A")], True, False)],
    ids=["a free square", "typed", "a piece that need not be taken"],
)
async def test_a_tapped_roll_with_one_outcome_is_played_out(world, monkeypatch, before, by_tap, folded):
    await arrange(world, before)
    monkeypatch.setattr(world.rng, "choice", lambda faces: 4)
    if by_tap:
        await world.ann.tap("Low × low")
    else:
        await world.ann.slash("clanlines roll", first="low", second="low")
    played = ("roll:low:low:4x4", "place:4x4:A")
    assert (await world.match()).log[len(before) :] == (played if folded else played[:1])


async def test_nudge_arrows_form_a_compass_with_the_blocked_ones_in_place(world):
    await arrange(world, [*ALL_ON, "roll:high:low:9x4"])
    await world.ann.tap("Nudge B")
    rows = [row["components"] for row in world.board()._parts(1)[:3]]
    assert ["".join(key["emoji"]["name"] for key in row) for row in rows] == ["↖️⬆️↗️", "⬅️🟥➡️", "↙️⬇️↘️"]
    assert [bool(key.get("disabled")) for row in rows for key in row] == [False] * 3 + [True] * 3 + [
        False
    ] * 3


@pytest.mark.parametrize("card", [Card.AGAIN, Card.REMOVE, Card.NUDGE])
async def test_a_hand_opened_before_the_roll_works_after_it(world, card):
    await arrange(world, ALL_ON, card)
    hand = (await world.ann.tap("My cards")).message
    await world.ann.tap("Low × low")
    _before, taps, _options, logged = CARDS[card]
    for label in taps:
        await world.ann.tap(label, hand)
    assert (await world.match()).log[-1] == logged


async def test_a_hand_from_an_earlier_turn_aims_at_nothing_and_is_refreshed(world):
    await arrange(world, ALL_ON)
    hand = (await world.ann.tap("My cards")).message
    await world.restart()  # Or the hand would follow the board.
    match = await set_log(world, await world.match(), [*ALL_ON, *["roll:low:low:2x2", "pass"] * 2])
    await world.ann.tap("B", hand)
    assert "nothing was played" in hand.text and (await world.match()).log == match.log
    await world.ann.tap("B", hand)
    assert (await world.match()).log[-1] == "card:remove:3x7"


async def test_a_hand_of_several_cards_leads_to_each(world):
    await arrange(world, [*ALL_ON, *turn(9, 6, "D"), "roll:low:low:2x2", "pass"], Card.NUDGE, Card.AGAIN)
    hand = (await world.ann.tap("My cards")).message
    assert hand.labels == ["Nudge a piece", "Refresh"]
    await world.ann.tap("Nudge a piece", hand)
    assert len(hand.labels) == 11 and "🟣 B on row 3, column 7" in hand.labels


async def test_a_second_roll_is_announced(world):
    await arrange(world, [*ALL_ON, "roll:low:low:2x2", "card:again"], Card.AGAIN)
    assert "Then roll again." in world.board().text
    assert "Second roll!" in (await world.ann.tap("Pass")).text
    assert "rolled again for" in (await world.ann.tap("Low × low")).text


async def test_the_multipliers_name_alone_asks_for_the_number_once_its_die_is_rolled(world):
    await arrange(world, [*ALL_ON, "card:multiplier:high:9"], Card.MULTIPLIER)
    asked = await world.ann.slash("clanlines card", name="multiplier")
    await world.ann.tap("6", asked.message)
    assert (await world.match()).state.roll == (9, 6)


@pytest.mark.parametrize(
    ("given", "tap"),
    [({"square": "3x7"}, "⬇️"), ({"square": "21"}, "⬇️"), ({"direction": "down"}, "card:nudge:3x7:down")],
)
async def test_half_a_nudge_card_is_remembered(world, given, tap):
    await arrange(world, ALL_ON, Card.NUDGE)
    assert (await world.ann.slash("clanlines card", name="nudge", square="6x6")).refuses("No piece is on")
    asked = await world.ann.slash("clanlines card", name="nudge", **given)
    await world.ann.tap(tap, asked.message)
    assert (await world.match()).log[-1] == "card:nudge:3x7:down"


async def test_one_of_three_resigns_and_the_others_play_on_and_may_agree_a_draw(world):
    await world.start("clanlines", world.ann, world.bob, world.cat)
    reply = await world.ann.slash("clanlines resign")
    assert "left the game" in reply.text and f"{world.bob.name}, your turn" in reply.text
    assert not (await world.ann.slash("clanlines challenge")).private

    await world.bob.slash("clanlines draw")
    await world.cat.tap("Yes, draw", (await world.cat.tap("Offer…")).message)
    assert "It's a draw" in world.board().text


async def test_a_player_who_is_removed_for_time_is_not_said_to_have_left(world):
    match = await world.start("clanlines", world.ann, world.bob, world.cat, style="emoji")

    def remove(tx, match):
        return turns.drop_out(tx, turns.with_seat(match, 0, timeouts=TIMEOUTS_TO_REMOVE), 0, Ending.TIME)

    await world.change(match.id, remove, redraw=True)
    await world.tick()
    assert "ran out of time, and is out" in world.board().text and "left" not in world.board().text


async def test_there_are_no_takebacks(world):
    await arrange(world, turn(9, 4, "A"))
    assert "Take back" not in (await world.ann.tap("More…")).message.labels
