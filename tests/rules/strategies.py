"""What the property tests share."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

seeds = st.integers(0, 2**32)


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
    )


def typed_text(*words):
    """Arbitrary text, and text near enough to a move to get past a parser's first check."""
    pieces = st.sampled_from([*"0123456789x×*=, :²٣", "12", "28", "9" * 5000, *words]) | st.characters()
    number = st.integers(0, 14)
    return st.one_of(
        st.text(),
        st.lists(pieces, max_size=7).map("".join),
        st.builds("{}x{}".format, number, number),
        st.integers(0, 150).map(str),
    )
