"""Read labelled messages from CSV or JSON Lines, gzipped or not."""

import gzip
import json
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path

from waypost.knowledge_base import KnowledgeError, decode, read_table

from .errors import WaypostError

LARGEST_FILE = 500 * 2**20
_COLUMNS = {"text": ("text", "message"), "label": ("label",)}


def read_labelled(path: Path, labels: Collection[str]) -> list[tuple[str, str]]:
    """Give (text, label) pairs, with each label spelled as in `labels`."""
    spelled = {label.casefold(): label for label in labels}
    pairs = []
    try:
        for line, row in _rows(path):
            text, label = row.get("text"), row.get("label")
            if not isinstance(text, str):
                raise ValueError(f"line {line} has no text")
            if str(label).strip().casefold() not in spelled:
                raise ValueError(
                    f"line {line} has the label {label!r}, not one of {', '.join(labels)}"
                )
            pairs.append((text, spelled[str(label).strip().casefold()]))
    except (KnowledgeError, OSError, EOFError, ValueError, zlib.error) as error:
        raise WaypostError(f"Cannot read {path}: {error}.") from None
    if not pairs:
        raise WaypostError(f"{path} holds no labelled messages.")
    return pairs


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise ValueError(f"it is larger than {LARGEST_FILE // 2**20} MB")
    text = decode(content)
    if ".json" not in path.name.lower() and not text.lstrip().startswith("{"):
        yield from read_table(text, _COLUMNS)
        return
    for line, source in enumerate(text.split("\n"), 1):
        if source.strip():
            try:
                yield (
                    line,
                    {key.strip().casefold(): value for key, value in json.loads(source).items()},
                )
            except (ValueError, AttributeError, RecursionError):
                raise ValueError(
                    f"line {line} is not a JSON object; put one on each line"
                ) from None
