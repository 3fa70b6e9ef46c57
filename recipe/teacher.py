"""Fine-tune a transformer on labelled messages, then score unlabelled ones with it.

It runs in its own environment (teacher-requirements.txt) and imports nothing from Waypost.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoModelForSequenceClassification,
    AutoTokenizer,
    get_linear_schedule_with_warmup,
)

LABELS = ["question", "command", "statement"]
MAX_TOKENS = 72
BATCH_SIZE = 32


def read(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.open(encoding="utf-8")]


def batches(tokenizer: Any, texts: list[str]) -> Iterator[tuple[list[int], Any]]:
    """Group texts of similar length, since padding costs as much as words."""
    # An ask usually opens or closes a long message, so the middle is what gets cut.
    half = MAX_TOKENS // 2
    ids = [i[:half] + i[half:][-half:] for i in tokenizer(texts)["input_ids"]]
    order = sorted(range(len(ids)), key=lambda row: (len(ids[row]), random.random()))
    groups = [order[start : start + BATCH_SIZE] for start in range(0, len(order), BATCH_SIZE)]
    random.shuffle(groups)
    for group in groups:
        yield group, tokenizer.pad({"input_ids": [ids[row] for row in group]}, return_tensors="pt")


def fine_tune(
    model: Any, tokenizer: Any, rows: list[dict[str, Any]], options: argparse.Namespace
) -> None:
    model.base_model.embeddings.requires_grad_(False)
    model.base_model.encoder.layer[: options.frozen_layers].requires_grad_(False)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=options.learning_rate, fused=True)
    steps = options.epochs * -(-len(rows) // BATCH_SIZE)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 12, steps)
    labels = torch.tensor([LABELS.index(row["label"]) for row in rows])
    started = time.monotonic()
    model.train()
    for _ in range(options.epochs):
        for group, inputs in batches(tokenizer, [row["text"] for row in rows]):
            model(**inputs, labels=labels[group]).loss.backward()
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            if schedule.last_epoch % 50 == 0:
                elapsed = time.monotonic() - started
                print(f"step {schedule.last_epoch}/{steps}, {elapsed:.0f} s", flush=True)


@torch.inference_mode()
def score(model: Any, tokenizer: Any, rows: list[dict[str, Any]]) -> torch.Tensor:
    model.eval()
    probabilities = torch.zeros(len(rows), len(LABELS))
    for group, inputs in batches(tokenizer, [row["text"] for row in rows]):
        probabilities[group] = model(**inputs).logits.softmax(-1)
    return probabilities


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds train, valid and unlabelled.jsonl")
    parser.add_argument("--model", default="sentence-transformers/all-mpnet-base-v2")
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--frozen-layers", type=int, default=4)
    parser.add_argument("--learning-rate", type=float, default=7e-5)
    options = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)

    checkpoint = options.folder / options.model.split("/")[-1]
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    model = AutoModelForSequenceClassification.from_pretrained(
        checkpoint if checkpoint.exists() else options.model, num_labels=len(LABELS)
    )
    if not checkpoint.exists():
        fine_tune(model, tokenizer, read(options.folder / "train.jsonl"), options)
        model.save_pretrained(checkpoint)

    valid = read(options.folder / "valid.jsonl")
    guesses = score(model, tokenizer, valid).argmax(-1).tolist()
    for source in sorted({row["source"] for row in valid}):
        right = [
            LABELS[guess] == row["label"]
            for guess, row in zip(guesses, valid, strict=True)
            if row["source"] == source
        ]
        print(f"{source}: {sum(right) / len(right):.3f} of {len(right)}", flush=True)

    unlabelled = read(options.folder / "unlabelled.jsonl")
    with (options.folder / "teacher_scores.tsv").open("w", encoding="utf-8") as out:
        for start in range(0, len(unlabelled), 4096):
            part = unlabelled[start : start + 4096]
            for row, scores in zip(part, score(model, tokenizer, part).tolist(), strict=True):
                print(row["hash"], *(round(100 * p) for p in scores), sep="\t", file=out)
            out.flush()


if __name__ == "__main__":
    main()
