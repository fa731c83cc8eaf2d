import pytest
from babel.messages.pofile import read_po

from bot.locales import extract

SOURCE = """
LATER = N_("50% of it")
def f(a):
    _(LATER), _("Hi {name}", name=Phrase("Stag")), f"-# {_('within')}"
    ngettext("A card", "{count} cards", a), CountedPhrase("A die", "{count} dice", 2)
    pgettext("gone", "left"), print("not marked")
"""


def test_every_kind_of_marking_is_extracted(tmp_path):
    (tmp_path / "cogs").mkdir()
    (tmp_path / "cogs" / "some.py").write_text(SOURCE)
    messages = [message for message in extract.template(tmp_path) if message.id]
    assert {(message.context, message.id) for message in messages} == {
        (None, "50% of it"),
        (None, "Hi {name}"),
        (None, "Stag"),
        (None, "within"),
        (None, ("A card", "{count} cards")),
        (None, ("A die", "{count} dice")),
        ("gone", "left"),
    }
    assert (messages[0].locations, messages[0].flags) == ([("cogs/some.py", 2)], set())


def test_the_command_writes_a_template_of_the_source(tmp_path):
    extract.main([str(tmp_path / "factorline.pot")])
    with (tmp_path / "factorline.pot").open("rb") as file:
        template = read_po(file)
    assert template["Roll again"].locations[0][0].endswith(".py")
    assert "{a} × {b} = {product}. {why}" in template


def test_a_file_that_cannot_be_written_is_named(tmp_path, capsys):
    with pytest.raises(SystemExit):
        extract.main([str(tmp_path / "missing" / "factorline.pot")])
    assert "missing" in capsys.readouterr().err
