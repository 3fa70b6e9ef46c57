"""Predictions, cached in the process and, behind that, in Redis."""

import hashlib
import json
import logging
import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cachetools import FIFOCache

from waypost.classifier import Classifier, Prediction

from .errors import SettingsError

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger("waypost")

_IN_PROCESS = 10_000
_TTL_SECONDS = 24 * 3600
_TIMEOUT_SECONDS = 0.1
_PROBE_SECONDS = 1


def redis_client(url: str, *, timeout: float = _TIMEOUT_SECONDS) -> "Redis":
    from redis import Redis

    try:
        return Redis.from_url(url, socket_timeout=timeout, socket_connect_timeout=timeout)
    except ValueError:
        raise SettingsError("Bad setting redis_url: write it as redis://HOST:PORT/0.") from None


class SharedCache:
    """Redis, never waited for twice: after one failure it is skipped until a probe answers."""

    def __init__(self, url: str) -> None:
        self._redis = redis_client(url)
        self._probing = threading.Lock()
        self._closed = threading.Event()

    def get(self, keys: list[str]) -> list[bytes | None]:
        pipeline = self._redis.pipeline(transaction=False).mget(keys)
        answers = self._execute(pipeline)
        return answers[0] if answers else [None] * len(keys)

    def put(self, values: dict[str, str]) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for key, value in values.items():
            pipeline.set(key, value, ex=_TTL_SECONDS)
        self._execute(pipeline)

    def close(self) -> None:
        self._closed.set()
        self._redis.close()

    def _execute(self, pipeline: Any) -> Any:
        if self._probing.locked():
            return None
        try:
            return pipeline.execute()
        except Exception as error:  # Whatever goes wrong with a cache, the bot does without it.
            if self._probing.acquire(blocking=False):
                logger.warning("Going on without Redis until it is back (%s)", type(error).__name__)
                threading.Thread(target=self._probe, name="waypost-redis", daemon=True).start()
            return None

    def _probe(self) -> None:
        while not self._closed.wait(_PROBE_SECONDS):
            try:
                # A write, since a full or read-only Redis still answers a ping.
                self._redis.set("waypost:probe", 1, ex=1)
            except Exception:
                continue
            logger.info("Redis is back")
            self._probing.release()
            return


class CachedClassifier:
    """Keys are hashes of the text and the model's version; values are probabilities."""

    def __init__(self, classifier: Classifier, shared: SharedCache | None) -> None:
        self.uncached = classifier
        self._shared = shared
        self._local: FIFOCache[str, Prediction] = FIFOCache(_IN_PROCESS)
        self._lock = threading.Lock()

    def classify_many(self, texts: Sequence[str]) -> list[Prediction]:
        keys = [self._key(text) for text in texts]
        with self._lock:
            found = {key: self._local[key] for key in keys if key in self._local}
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in found}
        if missing:
            fetched = self._fetch(missing)
            with self._lock:
                self._local.update(fetched)
            found |= fetched
        return [found[key] for key in keys]

    def close(self) -> None:
        if self._shared:
            self._shared.close()

    def _key(self, text: str) -> str:
        digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
        return f"waypost:{self.uncached.version}:{digest}"

    def _fetch(self, texts: dict[str, str]) -> dict[str, Prediction]:
        found = {}
        if self._shared:
            for key, value in zip(texts, self._shared.get(list(texts)), strict=True):
                if value and (prediction := self._decode(value)):
                    found[key] = prediction
        keys = [key for key in texts if key not in found]
        predictions = self.uncached.classify_many(texts[key] for key in keys)
        computed = dict(zip(keys, predictions, strict=True))
        if self._shared and computed:
            self._shared.put({key: json.dumps(p.probabilities) for key, p in computed.items()})
        return found | computed

    def _decode(self, value: bytes) -> Prediction | None:
        try:
            by_label = json.loads(value)
            probabilities = [float(by_label[label]) for label in self.uncached.labels]
        except (ValueError, KeyError, TypeError):
            return None
        return self.uncached.prediction(probabilities)
