import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.pictures import clanlines, lineoffour
from bot.pictures.art.heraldry import ARMS
from bot.pictures.clans import CLANS
from bot.pictures.raster import RasterPen


def in_full_colour(scene, layers):
    width, height = layers[0].size
    image = Image.new("RGB", (4 * width, 4 * height), scene.backdrop.palette.ground)
    for layer in layers:
        layer.paint(RasterPen(image, 4, (width / 2, height / 2)), *layer.details)
    return image.reduce(4)


@pytest.mark.parametrize("game", ["lineoffour", "clanlines"])
def test_palette_tiles_look_like_full_colour(game, lineoffour_games, clanlines_games):
    if game == "lineoffour":
        scene = lineoffour.scene(lineoffour_games[1][20])
    else:
        scene = clanlines.scene(clanlines_games[2][41], list(CLANS))
    image = scene.render().convert("RGB")
    errors = []
    for (x, y), layers in scene.tiles:
        wanted = in_full_colour(scene, layers)
        if wanted.height < 100:  # A clan's panel has other tiles on top of it.
            drawn = image.crop((x, y, x + wanted.width, y + wanted.height))
            errors += ImageChops.difference(drawn, wanted).convert("L").tobytes()
    assert sum(errors) / len(errors) < 2


def test_a_board_made_of_remembered_bands_is_the_board_drawn_whole(lineoffour_games, clanlines_games):
    scenes = [lineoffour.scene(state) for game in lineoffour_games for state in game[::2] + game[-1:]]
    scenes += [clanlines.scene(state, list(CLANS)) for state in clanlines_games[2][-30:]]
    assert any(scene.overlays for scene in scenes)
    for scene in scenes:
        assert Image.open(BytesIO(scene.png())).tobytes() == scene.render().tobytes()


def test_threads_draw_the_same_pictures_as_one_alone(lineoffour_games):
    states = lineoffour_games[2]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lineoffour.draw, states)) == [lineoffour.draw(state) for state in states]


def test_clans_differ_by_shape_colour_and_emoji():
    assert list(ARMS) == list(CLANS)
    assert len({tuple(arms.brooch) for arms in ARMS.values()}) == 4
    assert len({arms.colour for arms in ARMS.values()}) == 4
    assert len({clan.emoji for clan in CLANS.values()}) == 4


def test_importing_loads_no_heavy_library():
    code = (
        "import sys, bot.printing, bot.pictures.replay, bot.pictures.heatmap, bot.pictures.chart\n"
        "assert not {'numpy', 'fpdf', 'discord'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
