"""Threads that repeat a step of work."""

import logging
import queue
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from .errors import StorageError
from .masking import mask

logger = logging.getLogger("waypost")
T = TypeVar("T")


def log_failure(what: str) -> None:
    """Log the exception being handled, with the secrets in its traceback masked."""
    logger.error("%s\n%s", what, mask(traceback.format_exc()))


def insist(work: Callable[[], T]) -> T:
    """Retry until the database is back. For work on claimed rows, which nobody else will do."""
    while True:
        try:
            return work()
        except StorageError as error:
            logger.error("%s. Trying again.", str(error).rstrip("."))
            time.sleep(1)


def wait_for(condition: Callable[[], bool], seconds: float) -> bool:
    deadline, pause = time.monotonic() + seconds, 0.002
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(pause)
        pause = min(pause * 1.3, 0.05)
    return True


class Loop:
    """Calls `step` until it finds nothing to do, then again when woken or after `seconds`."""

    def __init__(
        self, name: str, step: Callable[[], object], *, seconds: float, threads: int = 1
    ) -> None:
        self._step = step
        self._seconds = seconds
        self._bell: queue.Queue[None] = queue.Queue(maxsize=1)
        self._stopping = False
        self._threads = [
            threading.Thread(target=self._run, name=f"waypost-{name}", daemon=True)
            for _ in range(threads)
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def wake(self) -> None:
        with suppress(queue.Full):
            self._bell.put_nowait(None)

    def stop(self, seconds: float) -> None:
        self._stopping = True
        self.wake()
        deadline = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _run(self) -> None:
        while not self._stopping:
            seconds = self._seconds
            try:
                if self._step():
                    continue
            except StorageError as error:
                logger.error("%s", error)
                seconds = max(seconds, 5)
            except Exception:
                log_failure(f"{threading.current_thread().name} failed")
            with suppress(queue.Empty):
                self._bell.get(timeout=seconds)
        self.wake()  # So that the next thread stops too.
