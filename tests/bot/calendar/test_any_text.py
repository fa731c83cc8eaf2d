from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.calendar import read_date, read_hour, read_quiet_hours, read_zone, zone_of, zone_suggestions
from bot.errors import Refusal

FRIDAY = date(2026, 12, 25)
PIECES = "0|1|5|12|24|31|999|0001|9999| | |-|/|:|.|+|(|am|pm|h|th|jan|feb|fri|next|week|month|to|utc|london"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES.split("|")), max_size=7).map("".join))
def test_any_text_gives_a_value_or_a_refusal(text):
    with suppress(Refusal):
        assert zone_of(read_zone(text))
    with suppress(Refusal):
        assert all(0 <= minutes < 1440 for minutes in read_quiet_hours(text) or ())
    with suppress(Refusal):
        assert 0 <= (read_hour(text) or 0) < 1440
    with suppress(Refusal):
        assert isinstance(read_date(text, FRIDAY), date)
    assert len(zone_suggestions(text)) <= 25


@pytest.mark.parametrize("text", ["@everyone", "5 Jan @everyone", "22-7 @everyone", "", "1 " * 3000])
@pytest.mark.parametrize(
    "read", [read_zone, read_hour, read_quiet_hours, lambda text: read_date(text, FRIDAY)]
)
def test_a_refusal_never_repeats_what_was_typed(read, text):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert "everyone" not in str(refusal.value)
    assert refusal.value.code.startswith(("unreadable-", "unknown-"))
