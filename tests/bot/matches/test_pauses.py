from hypothesis import given, settings
from hypothesis import strategies as st

from bot.matches.timing import after


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(1, 30), st.lists(st.tuples(st.integers(-10, 40), st.integers(1, 20)), max_size=4))
def test_a_clock_runs_only_outside_its_pauses_however_they_overlap(seconds, spans):
    pauses = [(start, start + length) for start, length in spans]
    running = [tick for tick in range(200) if not any(start <= tick < end for start, end in pauses)]
    assert after(0, seconds, pauses) == running[seconds - 1] + 1
