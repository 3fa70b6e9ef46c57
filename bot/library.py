"""The embedder and the knowledge base, loaded in the background so that nothing waits for them."""

import logging
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from waypost.knowledge_base import (
    DEFAULT_EMBEDDER,
    Embedder,
    KnowledgeBase,
    KnowledgeError,
    Match,
    Vectors,
    read_folder,
)

logger = logging.getLogger("waypost")

_PATIENCE_SECONDS = 2
_RETRY_SECONDS = 60
_REMEMBERED_VECTORS = 4096


class StillLoading(Exception):
    """The documents are being indexed. Ask again shortly."""


class EmbedderLoading(StillLoading):
    """Not even paraphrases can be matched yet."""


class Library:
    def __init__(self, folder: Path, embedder: str | None) -> None:
        self._embed: Callable[[str], Vectors] | None = None
        self._folder = folder
        self._model = embedder or DEFAULT_EMBEDDER
        self._knowledge: KnowledgeBase | None = None
        self._tried = threading.Event()
        self._closed = threading.Event()
        self._patient_until = time.monotonic() + _PATIENCE_SECONDS
        threading.Thread(target=self._load_until_done, name="waypost-library", daemon=True).start()

    @property
    def loading(self) -> bool:
        # Loading usually takes a moment, and waiting it out keeps messages in their order.
        return not self._tried.wait(max(0, self._patient_until - time.monotonic()))

    def wait(self) -> None:
        """Return once loading has succeeded, or failed for the first time."""
        self._tried.wait()

    def embedder(self) -> Callable[[str], Vectors] | None:
        """Give the function that embeds a text, or None if it cannot be had."""
        is_loading = self._embed is None and self.loading
        if is_loading and self._embed is None:
            raise EmbedderLoading
        return self._embed

    def close(self) -> None:
        self._closed.set()

    def search(self, question: str) -> list[Match] | None:
        """Give None when the embedder could not be loaded."""
        if self.loading:
            raise StillLoading
        return self._knowledge.search(question) if self._knowledge else None

    def _load_until_done(self) -> None:
        while True:
            try:
                self._load()
                return
            except KnowledgeError as error:
                if not self._tried.is_set():
                    logger.warning("%s Until then only declared phrases and logging work.", error)
            finally:
                self._tried.set()
            if self._closed.wait(_RETRY_SECONDS):
                return

    def _load(self) -> None:
        embedder = Embedder(self._model)
        # Remembering vectors makes a handler edit embed only its new phrases.
        self._embed = lru_cache(_REMEMBERED_VECTORS)(embedder.embed)
        passages, problems = read_folder(self._folder)
        for problem in problems:
            logger.warning("%s", problem)
        self._knowledge = KnowledgeBase(passages, embedder)
