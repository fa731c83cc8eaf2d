from contextlib import contextmanager

import pytest

from rules.errors import IllegalMove


@contextmanager
def refused(reason):
    with pytest.raises(IllegalMove) as raised:
        yield
    assert raised.value.reason is reason
