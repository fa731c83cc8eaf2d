from bot.calendar.places import _index, _starting


def test_the_search_finds_what_reading_every_line_would():
    lines = _index()[1].decode().strip("\n").split("\n")
    keys = [line.partition("\t")[0] + "\t" for line in lines]
    assert keys == sorted(keys)
    for prefix in (keys[0], keys[-1], "london", "london\t", "new y", "q", "londonx", "!", "zzzz", "é"):
        weights = [int(line.rpartition("\t")[2]) for line in lines if line.startswith(prefix)]
        assert [place.weight for place in _starting(prefix)] == weights, prefix
