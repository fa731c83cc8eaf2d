import re

import pytest

from bot.matches.game.registry import GAMES
from bot.people.person import FormerPlayer, mention
from cogs.ui.names import spell_out


@pytest.mark.parametrize("game", GAMES)
async def test_a_blank_line_ends_the_list_in_the_rules(world, game):
    text = (await world.ann.slash(f"{game} rules")).text
    assert "\n- " in text and not re.search(r"^- .*\n(?!- |\n)", text, re.MULTILINE)


@pytest.mark.parametrize("game", GAMES)
async def test_all_the_rules_still_lead_to_a_game(world, game):
    panel = (await world.ann.slash(f"{game} rules")).message
    await world.ann.tap("Play the computer", panel)
    match = await world.match()
    assert match.game == game and match.has_computer and match.private


@pytest.mark.parametrize(
    ("before", "capital"),
    [
        ("", True),
        ("-# ", True),
        ("🏆 ⚪ **", True),
        ("**ann wins!** ", True),
        ("Hi\n", True),
        ("Against ", False),
        ("⚪ White: ", False),
        ("<@1>, ", False),
        ("Jr., ", False),
    ],
)
def test_a_former_player_gets_a_capital_only_where_a_sentence_starts(before, capital):
    (text,) = spell_out([f"{before}{mention(FormerPlayer(1))} resigned."], {}, (), 2000)
    assert text == f"{before}{'A' if capital else 'a'} former player resigned."
