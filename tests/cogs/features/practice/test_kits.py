import pytest


@pytest.mark.parametrize(
    ("options", "filename"),
    [
        ({"board": "scrambled"}, "lineoffour-a4.pdf"),
        ({"game": "clanlines", "paper": "a3"}, "clanlines-a3.pdf"),
    ],
)
async def test_print_sends_a_pdf_privately(world, options, filename):
    kit = (await world.ann.slash("print", **options)).messages[-1]
    assert kit.private and kit.raw.attachments[0]["filename"] == filename
    assert (await kit.file()).startswith(b"%PDF")


async def test_print_says_why_it_cannot(world):
    assert (await world.ann.slash("print", game="clanlines", board="scrambled")).refuses("no scrambled board")
    await world.deny("attach_files")
    assert (await world.ann.slash("print")).refuses("Attach Files", "DM")
