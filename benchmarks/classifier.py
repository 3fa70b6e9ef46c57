"""Accuracy and speed of the shipped classifier, beside its peers. Usage: ... CHAT_FOLDER"""

import random
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median

import spacy

from recipe import data
from waypost.classifier import Classifier, evaluate
from waypost.classifier.saved import SHIPPED

from .peers import PEERS, Peer


def table(header: list[str], rows: list[list[str]]) -> None:
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    print(*(f"| {' | '.join(line)} |" for line in lines), "", sep="\n", flush=True)


def report_accuracy(chat: Path, peers: dict[str, Peer]) -> None:
    dev, gum = data.read(chat / "dev.jsonl"), data.read(chat / "gum.jsonl")
    sets = {
        "Real chat": dev,
        "Real chat without `?`": [replace(row, text=row.text.replace("?", "")) for row in dev],
        "Workplace": data.read(data.CORPUS.parent / "test.jsonl"),
        "GUM": gum,
    }
    for name in ("slack", "irc", "assistant", "email"):
        sets[f"Real chat: {name}"] = [row for row in dev if row.source.startswith(name)]
    for name in ("interview", "wikihow"):
        sets[f"GUM: {name}"] = [row for row in gum if row.source.endswith(name)]

    classifier, lines = Classifier.load(), []
    for name, rows in sets.items():
        texts, truths = [row.text for row in rows], [row.label for row in rows]
        ours = evaluate(classifier.classify_many(texts), truths)
        theirs = [fmean(map(str.__eq__, peer(texts), truths)) for peer in peers.values()]
        scores = (f"{100 * score:.1f}" for score in [ours.accuracy, *theirs])
        lines.append([name, f"{len(rows):,}", *scores, f"{ours.calibration_error:.3f}"])
        if rows is dev:
            labels = data.LABELS
            confusion = [
                [t, *(str(ours.confusion[t][p]) for p in labels), f"{100 * ours.recall[t]:.1f}"]
                for t in labels
            ]
            table(["Real chat: true / predicted", *labels, "Recall %"], confusion)
    table(["Accuracy %", "Messages", "Waypost", *peers, "Waypost's calibration error"], lines)


def seconds(call: Callable[..., object], argument: object) -> float:
    started = time.perf_counter()
    call(argument)
    return time.perf_counter() - started


def report_speed(pool: list[str], peers: dict[str, Peer]) -> None:
    """Each contender has seen 2,000 other messages, and none of those that it is timed on."""
    warm_up, singles, bulk = pool[:2000], pool[2000:4000], pool[4000:]
    tokenizer, classifier = spacy.blank("en").tokenizer, Classifier.load()
    contenders = {
        "spaCy's tokenizer alone": (
            tokenizer,
            lambda texts: [len(d) for d in tokenizer.pipe(texts)],
        ),
        "Waypost": (classifier.classify, classifier.classify_many),
    }
    for name, peer in list(peers.items())[1:]:
        contenders[name] = (lambda text, peer=peer: peer([text]), peer)
    lines = []
    for name, (one, many) in contenders.items():
        many(warm_up)
        one("warm up")
        times = [seconds(one, text) for text in singles]
        figures = [median(times), fmean(times), seconds(many, bulk[:1000]) / 1000]
        large = bulk[1000 : 3000 if "CNN" in name else 51_000]
        figures.append(seconds(many, large) / len(large))
        lines.append([name, *(f"{1e6 * figure:,.0f}" for figure in figures)])
    table(["µs a message", "One, median", "One, mean", "1,000 at once", "50,000 at once"], lines)

    runs = ["".join(random.choices('(!?.,)"[', k=27)) for _ in range(1500)]
    awkward = ["(" * 40_000, " ".join(runs), " ".join(bulk[-2000:]), ":a: " * 10_000, "<@" * 20_000]
    slowest = max(seconds(classifier.classify, text[:40_000]) for text in awkward)
    print(f"Slowest of {len(awkward)} awkward 40,000-character messages: {1000 * slowest:.0f} ms")
    print(f"Model folder: {sum(f.stat().st_size for f in SHIPPED.iterdir()) / 1e6:.1f} MB")


def main(chat: Path) -> None:
    split = data.load(chat)
    peers = {name: train(split.train) for name, train in PEERS.items()}
    report_accuracy(chat, peers)
    random.seed(0)
    report_speed([row.text for row in random.sample(split.unlabelled, 60_000)], peers)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
