"""Files that a person takes away."""

import io
import json
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes


def packed(part: object) -> bytes:
    """Stands for this part of a document in `as_json`, and takes a fraction of its memory until then."""
    return json.dumps(part, separators=(",", ":")).encode()


def as_json(document: object) -> bytes:
    data = io.BytesIO()
    with io.TextIOWrapper(data, "utf-8", newline="\n") as text:
        json.dump(document, text, indent=2, ensure_ascii=False, default=json.loads)
        text.flush()
        return data.getvalue()
