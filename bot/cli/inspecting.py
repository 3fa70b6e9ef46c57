"""The commands that only look: `classify`, `route`, `log` and `evaluate`."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from .streams import as_json, line_batches, show, show_json

_LOG_LINES = 50


@click.command()
@as_json
@click.option("--explain", is_flag=True, help="Show the token regions that drove each label.")
def classify(as_json: bool, explain: bool) -> None:
    """Label each line of standard input."""
    from ..app import Waypost

    with Waypost() as bot:
        cached = bot.core.classifier
        # Lines seldom repeat, so only a cache that others share is worth its upkeep.
        classifier = cached if bot.core.settings.redis_url else cached.uncached
        for lines in line_batches():
            rows: list[dict[str, Any]] = [
                {"text": line, "label": prediction.label, "confidence": prediction.confidence}
                for line, prediction in zip(lines, classifier.classify_many(lines), strict=True)
            ]
            for row in rows if explain else ():
                row["regions"] = [asdict(region) for region in cached.uncached.explain(row["text"])]
            if as_json:
                show_json(rows)
            elif rows:
                show("\n".join(map(_labelled_line, rows)))


def _labelled_line(row: dict[str, Any]) -> str:
    regions = "".join(f"\n{r['share']:14.0%}  {r['text']}" for r in row.get("regions", ()))
    return f"{row['label']:9} {row['confidence']:.2f}  {row['text']}{regions}"


@click.command()
@as_json
def route(as_json: bool) -> None:
    """Show what the bot would do with each line of standard input, and do nothing."""
    from ..app import Waypost
    from ..markup import plain

    with Waypost() as bot:
        for line in (line for lines in line_batches() for line in lines):
            with redirect_stdout(sys.stderr):  # Handlers may print as they are imported.
                decision = bot.decide(line)
            row = {"text": line, **decision.summary()}
            if as_json:
                show_json([row])
            else:
                call = f"{row['command']} {row['args']}" if row["command"] else None
                detail = call or row["source"] or plain(decision.step.say or "").partition("\n")[0]
                show(f"{_labelled_line(row)}\n  -> {row['action']}: {detail}")


@click.command()
@click.argument("words", nargs=-1)
@as_json
@click.option("--label", type=click.Choice(["question", "command", "statement"], False))
@click.option("--limit", type=click.IntRange(1), help=f"Default: {_LOG_LINES}, or all with --json.")
@click.option("--audit", is_flag=True, help="Show who ran, approved or was refused which command.")
def log(
    words: tuple[str, ...], as_json: bool, label: str | None, limit: int | None, audit: bool
) -> None:
    """List the latest logged messages that hold all of WORDS."""
    from ..app import Waypost
    from ..markup import plain
    from ..store import audit as audit_records
    from ..store import messages

    if audit and (words or label):
        raise click.UsageError("Audit records hold no text or label to search by.")
    limit = limit or (None if as_json else _LOG_LINES)
    with Waypost() as bot, bot.core.database.read() as connection:
        if audit:
            rows = audit_records.latest(connection, limit)
        else:
            since = bot.core.oldest_kept
            rows = messages.search(
                connection, words=words, label=label, stored_since=since, limit=limit
            )
        for row in rows:
            if as_json:
                show_json([row])
                continue
            when = datetime.fromtimestamp(float(row["time" if audit else "ts"]))
            what = (
                f"{row['command']} {row['outcome']}"
                if audit
                else f"{row['label'] or '-':9} {plain(row['text'])}"
            )
            show(
                f"{when:%Y-%m-%d %H:%M}  {row['channel']}  {row['user']}  {what}".replace("\n", " ")
            )


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--model", type=click.Path(path_type=Path), help="Default: the bot's own.")
@as_json
def evaluate(file: Path, model: Path | None, as_json: bool) -> None:
    """Score a model on FILE: CSV or JSON Lines, with `text` and `label`."""
    from waypost.classifier import evaluate

    from ..core import load_classifier
    from ..labelled import read_labelled

    classifier = load_classifier(model)
    texts, labels = zip(*read_labelled(file, classifier.labels), strict=True)
    scores = evaluate(classifier.classify_many(texts), labels)
    if as_json:
        show_json([asdict(scores)])
        return
    for name in ("accuracy", "macro_f1", "calibration_error"):
        show(f"{name:18} {getattr(scores, name):.3f}")
    width = 2 + max(9, *map(len, scores.confusion))
    show(f"\n{scores.count:,} messages; rows are true labels, columns predicted")
    show(" " * width + "".join(f"{label:>{width}}" for label in scores.confusion))
    for truth, counts in scores.confusion.items():
        show(f"{truth:{width}}" + "".join(f"{count:{width}}" for count in counts.values()))
