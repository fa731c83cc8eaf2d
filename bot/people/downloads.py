"""Files that a person takes away."""

import json
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes


def as_json(document: object) -> bytes:
    return json.dumps(document, indent=2, ensure_ascii=False).encode()
