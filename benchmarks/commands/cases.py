"""The model-written command sets and their cases."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from waypost.bot import Waypost

NOW = datetime(2030, 3, 13, 10, tzinfo=UTC)


def command_sets(part: str) -> Iterator[tuple[Waypost, list[dict[str, Any]]]]:
    """Give a bot and its cases for each set in "tuning" or "test"."""
    for file in sorted((Path(__file__).parent / part).glob("*.jsonl")):
        cases = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(file.with_suffix(".py"), Path(folder, "handlers.py"))
            with Waypost(folder, clock=NOW.timestamp) as bot:
                yield bot, cases
