import json

from bot.people.downloads import as_json, packed


def test_a_packed_part_is_written_just_as_it_would_have_been():
    part = {"name": "Zoë 🙂\n", 7: (1.5, None), "empty": {}}
    plain = json.dumps({"parts": [part, part]}, indent=2, ensure_ascii=False).encode()
    assert as_json({"parts": [packed(part), part]}) == plain
