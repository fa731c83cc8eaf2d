import io

from PIL import Image

from tests.support.games import play_line, play_on


async def frames(message):
    with Image.open(io.BytesIO(await message.file())) as animation:
        assert animation.format == "GIF"
        return animation.n_frames


async def test_anyone_can_watch_a_replay_and_step_through_it_privately(world):
    match = await play_line(world, await world.start("lineoffour", style="emoji"))
    final = world.board().text
    await world.restart()

    panel = (await world.cat.tap("Replay")).message
    assert panel.private and await frames(panel) > len(match.log)
    await world.cat.tap("Step through the moves", panel)
    assert "The start" in panel.text and panel.labels == ["▶️", "⏭️"]
    await world.cat.tap("▶️", panel)
    assert "Move 1 of 7" in panel.text and "4 × 7 = 28" in panel.text
    await world.cat.tap("⏭️", panel)
    assert "wins!" in panel.text and panel.labels == ["⏮️", "◀️"]
    assert [message.text for message in world.messages()] == [final]


async def test_a_clan_lines_replay_includes_those_who_left(world):
    match = await world.start("clanlines", world.ann, world.bob, world.cat, style="emoji")
    await play_on(world, match, moves=4)
    for person in (world.bob, world.cat):
        await person.slash("clanlines resign")
    panel = (await world.bob.tap("Replay")).message
    assert await frames(panel) > 2 and "resigned" in panel.text


async def test_without_attach_files_a_replay_is_stepped_through_as_grids(world):
    await play_line(world, await world.start("lineoffour", style="emoji"), ["4x7"])
    await world.bob.slash("lineoffour resign")
    await world.deny("attach_files")
    replay = await world.ann.tap("Replay")
    assert replay.private and replay.message.alt is None and "🔸81" in replay.text
