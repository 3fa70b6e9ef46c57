"""Time decisions with 200 commands, and the reload of 50."""

import json
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from waypost.bot import Waypost
from waypost.knowledge_base import Embedder

SETS = sorted(Path(__file__).parent.glob("*/*.jsonl"))


def write_handlers(folder: Path, copies: int, sets: list[Path]) -> None:
    """Each copy of a set gets names and phrases of its own, except the very first."""
    (folder / "handlers").mkdir(exist_ok=True)
    for number, file in enumerate((copies * sets)[: 20 if copies > 1 else None]):
        source = file.with_suffix(".py").read_text(encoding="utf-8")
        if number:
            source = re.sub(r"(?m)^def (\w+)", rf"def \1_{number}", source)
            source = re.sub(
                r"(?s)@command\(.*?\)\n(?=def)",
                lambda found, n=number: re.sub(r'"(\w+)([^"]*)"', rf'"\1 team{n}\2"', found[0]),
                source,
            )
        (folder / "handlers" / f"set{number}.py").write_text(source, encoding="utf-8")


def milliseconds(call: Callable[[str], object], texts: list[str]) -> float:
    times = []
    for text in texts:
        started = time.perf_counter()
        call(text)
        times.append(time.perf_counter() - started)
    return 1000 * median(times)


def main() -> None:
    cases = [json.loads(line) for file in SETS for line in file.read_text("utf-8").splitlines()]
    natural = [case["text"] for case in cases if case["kind"] == "natural"]
    with tempfile.TemporaryDirectory() as folder, Waypost(folder) as bot:
        write_handlers(Path(folder), 2, SETS)
        bot.decide("get the paraphrases ready")
        declared = [case["text"] for case in cases[:90] if case["kind"] == "declared"]
        print(f"{len(bot.core.catalogue.matcher.commands)} commands, median time to decide:")
        print(f"  a declared phrase {milliseconds(bot.decide, declared):.2f} ms")
        print(f"  a paraphrase {milliseconds(bot.decide, natural):.2f} ms")
        print(f"  one embedding alone {milliseconds(Embedder().embed, natural):.2f} ms")

    with tempfile.TemporaryDirectory() as folder, Waypost(folder) as bot:
        catalogue = bot.service.core.catalogue
        bot.core.library.wait()
        started = time.perf_counter()
        write_handlers(Path(folder), 1, SETS[:5])
        while len(catalogue.matcher.commands) < 50:
            time.sleep(0.005)
        bot.decide("get the paraphrases ready")
        print(f"Ready after rewriting all of 50 commands: {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    main()
