"""The shipped model's training data, and its split into training and validation."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

LABELS = ["question", "command", "statement"]
HERE = Path(__file__).parent
CORPUS = HERE.parent / "classifier" / "corpus" / "workplace"


@dataclass(frozen=True)
class Row:
    text: str
    source: str
    label: str | None = None

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:12]

    def falls_in(self, share: float) -> bool:
        return int(self.hash, 16) < share * 16**12


@dataclass(frozen=True)
class Data:
    train: list[Row]
    valid: list[Row]
    unlabelled: list[Row]


def read(path: Path, source: str | None = None) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        rows = map(json.loads, lines)
        return [Row(row["text"], source or row["source"], row.get("label")) for row in rows]


def read_by_hash(path: Path) -> dict[str, list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return {key: rest for key, *rest in (line.split("\t") for line in lines)}


def load(chat: Path) -> Data:
    """Split the data. `chat` is the folder with train.jsonl and pool/. No test file is opened."""
    data = Data([], [], [])
    for row in read(chat / "train.jsonl", "chat"):
        (data.valid if row.falls_in(0.3) else data.train).append(row)

    for file in sorted(CORPUS.glob("*.jsonl")):
        rows = read(file, "workplace")
        # Neighbours are often near copies, so validation takes whole runs of lines.
        for position, row in enumerate(rows):
            (data.valid if position % 500 >= 470 else data.train).append(row)

    labels = read_by_hash(HERE / "pool_labels.tsv")
    for file in sorted(chat.glob("pool/*.jsonl.gz")):
        for row in read(file):
            label, picked = labels.get(row.hash, (None, None))
            if label in LABELS:
                # Disputed messages are too hard to stand for real chat in validation.
                if picked == "random" and row.falls_in(0.6):
                    data.valid.append(Row(row.text, "pool", label))
                else:
                    data.train.append(Row(row.text, row.source, label))
            elif label is None:
                data.unlabelled.append(row)
    return data
