"""A game has only its own options, though format 1 exports have those of both."""

import json

from msgspec.structs import asdict

from bot.matches.export import export
from bot.matches.rows.bodies import encode_match
from tests.support.shortcuts import begin


async def test_clan_lines_has_no_variant_or_opening_but_its_export_keeps_both(world):
    match = await world.app.write(lambda tx: begin(tx, [1, 2], game="clanlines", squares="anywhere"))
    stored = json.loads(encode_match(match))["options"]
    assert not {"variant", "opening"} & {*asdict(match.options), *asdict(match.game_options), *stored}
    document = export(match, 1)
    assert document["format"] == 1
    assert (
        document["options"].items()
        >= {"variant": "four", "opening": "standard", "squares": "anywhere"}.items()
    )


async def test_an_export_has_only_the_options_that_players_choose(world):
    document = export(await world.start("lineoffour", thread=False), world.ann.id)
    assert set(document["options"]) == {
        *("first", "clock", "style", "thread", "practice", "rated", "vote", "captains"),
        *("variant", "opening", "board", "squares", "own_dice"),
    }
