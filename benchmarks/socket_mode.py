"""Send real chat through Socket Mode to `waypost run`, as direct messages. Usage: ... FILE"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, quantiles

import psutil

from waypost.bot.background import wait_for
from waypost.bot.testing import FakeSlack, payloads

WAYPOST = Path(sys.executable).with_name("waypost")
PER_SECOND = 50


def spread(seconds: list[float]) -> str:
    cuts = quantiles(seconds, n=100)
    return f"median {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms"


def send_all(
    slack: FakeSlack, texts: list[str], per_second: float
) -> tuple[dict[str, float], list]:
    sent_at, acks, started = {}, [], time.monotonic()
    for number, text in enumerate(texts):
        time.sleep(max(0, started + number / per_second - time.monotonic()))
        ts = f"{int(time.time())}.{number:06}"
        event = payloads.message(text, f"U{number % 100}", f"D{number % 100}", ts)
        sent_at[ts] = time.monotonic()
        acks.append(slack.send(payloads.envelope(event)))
        if number % 10 == 0:  # Slack sends some twice.
            acks.append(slack.send(payloads.envelope(event), retry=1))
    wait_for(lambda: len(slack.posts) >= len(texts), 120)
    return sent_at, [ack.result() for ack in acks]


def main(file: Path) -> None:
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as folder, FakeSlack(rate_limits=False) as slack:
        subprocess.run([WAYPOST, "init"], cwd=folder, check=True, capture_output=True)
        started = time.monotonic()
        with psutil.Popen([WAYPOST, "run"], cwd=folder, env=os.environ | slack.environment) as bot:
            try:
                slack.connected.wait(60)
                print(f"Ready after {time.monotonic() - started:.2f} s")
                sent_at, acks = send_all(slack, [row["text"] for row in rows], PER_SECOND)
                print(f"Resident memory {bot.memory_info().rss / 1e6:.0f} MB")
            finally:
                bot.terminate()
        output = subprocess.check_output([WAYPOST, "log", "--json"], cwd=folder, text=True)

    logged = [json.loads(line) for line in output.splitlines()]
    copies = Counter(row["ts"] for row in logged)
    labels = {row["ts"]: row["label"] for row in logged}
    right = fmean(labels.get(ts) == row["label"] for ts, row in zip(sent_at, rows, strict=True))
    print(f"{len(rows)} sent; {sum(copies[ts] == 1 for ts in sent_at)} stored once;", end=" ")
    print(f"{len(slack.posts)} replies; {acks.count(None)} not acked")
    print(f"Accuracy {right:.1%}; actions {dict(Counter(row['action'] for row in logged))}")
    print("Ack:", spread([ack for ack in acks if ack]))
    first = {post.thread_ts: post.posted_at for post in reversed(slack.posts)}
    print("Reply:", spread([posted_at - sent_at[ts] for ts, posted_at in first.items()]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
