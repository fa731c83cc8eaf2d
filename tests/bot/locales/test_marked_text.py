import pytest

from bot.locales.extract import ROOT, source_files
from tests.support.marked_text import faults


def test_all_marked_text_in_the_source_can_be_translated():
    helpers = ROOT / "bot" / "locales" / "__init__.py"
    found = [
        f"{path.relative_to(ROOT)}:{line}: {fault}"
        for path in source_files()
        if path != helpers
        for line, fault in faults(path.read_text(encoding="utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("def f(a): _(f'Hi {a}')", "not a plain literal"),
        ("def f(a): _('Hi ' + a)", "not a plain literal"),
        ("def f(a): _('Hi {}'.format(a))", "not a plain literal"),
        ("def f(a): _('Yes' if a else 'No')", "not a plain literal"),
        ("def f(a): ngettext('One', f'{a}s', 2)", "not a plain literal"),
        ("def f(a): pgettext(a, 'left')", "not a plain literal"),
        ("def f(a): text = f'Hi {a}'; Phrase(text)", "not a plain literal"),
        ("HI = 'Hi'\ndef f(): _(HI)", "not a plain literal"),
        ("HI = {1: N_('Hi'), 2: 'Ho'}\ndef f(a): _(HI[a])", "not a plain literal"),
        ("HI = N_(other)", "not a plain literal"),
        ("def f(a): _('Hi {a}', a)", "wrong number of positional arguments"),
        ("HI = N_('Hi {}')", "placeholder without a plain name"),
        ("HI = Phrase('Hi {0}')", "placeholder without a plain name"),
        ("def f(a): _('Hi {a.name}', a=a)", "placeholder without a plain name"),
        ("HI = N_('Hi {a')", "unbalanced braces"),
        ("def f(a): _('Hi {name}', nmae=a)", "unfilled placeholder"),
        ("def f(): CountedPhrase('One', '{count} of {all}', 2)", "unfilled placeholder"),
        ("HI = N_('Hi {name}')\ndef f(): _(HI)", "unfilled placeholder"),
        ("HI = _('Hi')", "translated at import time"),
        ("class A: hi = [_('Hi') for a in b]", "translated at import time"),
        ("def f(a=_('Hi')): pass", "translated at import time"),
        ("@command(_('Hi'))\ndef f(): pass", "translated at import time"),
        ("from bot.locales import duration\nDAY = duration(86400)", "translated at import time"),
        ("def f(): return _('Hi')\ndef g(): return f()\nHI = g()", "translated at import time"),
        ("def f(a):\n for _ in a: pass\n return _('Hi')", "shadows _"),
        ("def f(a): return [_('Hi') for _ in a]", "shadows _"),
        ("def f(_): return lambda: _('Hi')", "shadows _"),
        ("a, _ = b\ndef f(): return _('Hi')", "shadows _"),
    ],
)
def test_each_fault_is_found(source, fault):
    assert [kind for line, kind in faults(source)] == [fault]


@pytest.mark.parametrize(
    "source",
    [
        "def f(a): _('Hi ' '{name}', name=a)",
        "def f(a): ngettext('One', '{count} of {all}', 2, **a)",
        "HI = N_('Hi {name}')\ndef f(a): _(HI, name=a)",
        "HI = {1: N_('Hi')}\ndef f(a): _(HI.get(a, N_('Ho'))), _(a.value)",
        "HI, later = Phrase('Hi'), lambda: _('Hi')",
        "def f(a): return _('Hi'), [0 for _ in a]\ndef g(a): b, _ = a",
    ],
)
def test_sound_marking_passes(source):
    assert faults(source) == []
