"""Write the teacher's input files. Usage: python -m recipe.prepare_teacher CHAT_FOLDER OUT"""

import json
import random
import sys
from pathlib import Path

from . import data, linear
from .data import Row

# What two cores get through in under half an hour each.
MOST_TRAINING = 27_600
MOST_SCORED = 40_960


def hardest_first(train: list[Row], unlabelled: list[Row]) -> list[Row]:
    """Spend the teacher's time where a linear model is unsure, and on the smaller sources."""
    sureness = linear.probabilities(train, unlabelled).max(axis=1)
    sureness -= [0.03 * (row.source != "irc-ubuntu") for row in unlabelled]
    return [unlabelled[position] for position in sureness.argsort(kind="stable")]


def main(chat: Path, out: Path) -> None:
    split = data.load(chat)
    random.seed(0)
    files = {
        "train": random.sample(split.train, min(MOST_TRAINING, len(split.train))),
        "valid": split.valid,
        "unlabelled": hardest_first(split.train, split.unlabelled)[:MOST_SCORED],
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, rows in files.items():
        lines = (json.dumps({**vars(row), "hash": row.hash}) + "\n" for row in rows)
        (out / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
