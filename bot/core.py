"""A bot's parts, each made when it is first needed."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import WaypostError
from .settings import Settings

if TYPE_CHECKING:
    from waypost.classifier import Classifier, Prediction

    from .cache import CachedClassifier
    from .commands.catalogue import Catalogue
    from .library import Library
    from .platform import Directory
    from .router import Router
    from .store.database import Database

STATE_FOLDER = ".waypost"


def load_classifier(folder: Path | None) -> "Classifier":
    from waypost.classifier import Classifier, ModelError

    try:
        return Classifier.load(folder)
    except ModelError as error:
        raise WaypostError(str(error)) from error


class Core:
    """The imports are local, so that `waypost log` loads no model, and `classify` no database."""

    def __init__(self, folder: Path, settings: Settings, clock: Callable[[], float]) -> None:
        self.folder = folder
        self.settings = settings
        self.clock = clock

    @cached_property
    def classifier(self) -> "CachedClassifier":
        from .cache import CachedClassifier, SharedCache

        url = self.settings.redis_url
        return CachedClassifier(load_classifier(None), SharedCache(url) if url else None)

    @cached_property
    def catalogue(self) -> "Catalogue":
        from .commands.catalogue import Catalogue

        return Catalogue(self.folder, self.classify)

    @cached_property
    def library(self) -> "Library":
        from .library import Library

        return Library(self.folder / "knowledge", self.settings.embedder)

    @cached_property
    def database(self) -> "Database":
        from .store.database import Database

        return Database(self.settings.database_url, self.folder / STATE_FOLDER)

    @property
    def oldest_kept(self) -> float:
        """Messages that were stored before this time have expired."""
        return self.clock() - self.settings.retention_days * 24 * 3600

    def classify(self, text: str) -> "Prediction":
        return self.classifier.classify_many([text])[0]

    def router(self, directory: "Directory") -> "Router":
        from .access import Access
        from .router import Router

        access = Access(directory, self.settings)
        return Router(self.catalogue.matcher, self.library, access, self.clock)

    def close(self) -> None:
        for name in ("classifier", "library", "database"):
            if name in vars(self):
                getattr(self, name).close()
