"""What the prediction cache costs and saves. Starts a redis-server. Usage: ... CHAT_FOLDER"""

import random
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from recipe import data
from waypost.bot.cache import CachedClassifier, SharedCache
from waypost.classifier import Classifier

from .classifier import table


def microseconds(classifier: Classifier | CachedClassifier, texts: list[str], batch: int) -> str:
    started = time.perf_counter()
    for start in range(0, len(texts), batch):
        classifier.classify_many(texts[start : start + batch])
    return f"{1e6 * (time.perf_counter() - started) / len(texts):.0f}"


def measure(texts: list[str], batch: int) -> dict[str, str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if "Ready to accept" in line)

            def with_redis() -> CachedClassifier:
                return CachedClassifier(Classifier.load(), SharedCache(f"redis://127.0.0.1:{port}"))

            first = with_redis()
            figures = {"No cache": microseconds(Classifier.load(), texts, batch)}
            figures["Miss, with Redis"] = microseconds(first, texts, batch)
            figures["Hit in the process"] = microseconds(first, texts, batch)
            figures["Hit in Redis"] = microseconds(with_redis(), texts, batch)
            server.send_signal(signal.SIGSTOP)
            return figures | {"Miss, with Redis hung": microseconds(with_redis(), texts, batch)}
        finally:
            server.kill()


if __name__ == "__main__":
    random.seed(0)
    sample = [row.text for row in random.sample(data.load(Path(sys.argv[1])).unlabelled, 9000)]
    one, many = measure(sample, 1), measure(sample, 32)
    table(["µs a message", "One at a time", "32 at a time"], [[n, one[n], many[n]] for n in one])
