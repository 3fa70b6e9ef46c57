"""Score the matcher's model of meaning on public intent sets. Usage: ... INTENTS_FOLDER"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from waypost.bot.commands.intents import Intents
from waypost.knowledge_base import Embedder


def read(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def score(intents: Intents, rows: list[dict[str, str]]) -> tuple[np.ndarray, ...]:
    """Give, for each row: whether it is in scope, whether it is right, and the top score."""
    scores = np.array([intents.scores(row["text"])[0] for row in rows])
    labels = np.array([row["label"] or "" for row in rows])
    return (
        labels != "",
        np.array(intents.names)[scores.argmax(axis=1)] == labels,
        scores.max(axis=1),
    )


def main(folder: Path) -> None:
    embedder = Embedder()
    for name in ("clinc150", "banking77"):
        examples = defaultdict(list)
        for row in read(folder / name / "train_10.jsonl"):
            examples[row["label"]].append(row["text"])
        # As with a command, an intent's name is one more example.
        named = {label: [*texts, label.replace("_", " ")] for label, texts in examples.items()}
        intents = Intents(named, embedder.embed)
        in_scope, right, top = score(intents, read(folder / name / "test.jsonl"))
        print(f"{name}: {right[in_scope].mean():.1%} right")
        if out_of_scope := [row for row in read(folder / name / "valid.jsonl") if not row["label"]]:
            accepted = top > np.quantile(score(intents, out_of_scope)[2], 0.9)
            print(
                f"  with a threshold: {(right & accepted)[in_scope].mean():.1%} right,",
                end=" ",
            )
            print(f"{1 - accepted[~in_scope].mean():.1%} of out-of-scope refused")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
