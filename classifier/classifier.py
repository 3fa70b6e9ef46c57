"""Serve a trained model on ONNX Runtime."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from .features import Encoder
from .saved import NETWORK, SHIPPED, WEIGHTS, Description, ModelError

_TEXTS_AT_ONCE = 4096
# Larger batches fall out of the processor's cache and run slower.
_TOKENS_IN_BATCH = 512
# A filter sees further, but mostly answers to the tokens this near its centre.
_REGION_REACH = 1


class Prediction(NamedTuple):
    label: str
    confidence: float
    probabilities: dict[str, float]


@dataclass(frozen=True, slots=True)
class Region:
    """Tokens that spoke for a label. `share` is their part of all the evidence for it."""

    text: str
    share: float


class Classifier:
    """Labels messages, which may hold Slack markup. Safe to share between threads.

    >>> Classifier.load().classify("vpn down again, who do i ask").label
    'question'
    """

    def __init__(self, folder: Path) -> None:
        description = Description.read(folder)
        self.labels = description.labels
        self.version = description.version
        self._folder = folder
        self._encoder = Encoder(description.vocabulary)
        options = onnxruntime.SessionOptions()
        # The network is so small that waking a second thread costs more than it saves.
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(folder / NETWORK, options)
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise ModelError(f"Cannot load {folder / NETWORK}: {error}") from error

    @classmethod
    def load(cls, folder: str | PathLike[str] | None = None) -> "Classifier":
        """Load the model in `folder`, or by default the one that ships with Waypost."""
        return cls(SHIPPED if folder is None else Path(folder))

    def classify(self, text: str) -> Prediction:
        (probabilities,) = self._session.run(
            ["probabilities"], {"rows": self._encoder.encode(text)}
        )
        return self.prediction(probabilities.tolist()[0])

    def classify_many(self, texts: Iterable[str]) -> list[Prediction]:
        """Give what `classify` would for each text, in order, and faster."""
        if isinstance(texts, str):
            raise TypeError("classify_many takes a list of texts. For one text, call classify.")
        remaining = iter(texts)
        predictions: list[Prediction] = []
        while part := list(islice(remaining, _TEXTS_AT_ONCE)):
            probabilities = np.empty((len(part), len(self.labels)), np.float32)
            for positions, rows in self._encoder.batches(part, _TOKENS_IN_BATCH):
                probabilities[positions] = self._session.run(["probabilities"], {"rows": rows})[0]
            predictions += map(self.prediction, probabilities.tolist())
        return predictions

    def prediction(self, probabilities: list[float]) -> Prediction:
        """Make a prediction from one probability for each of `labels`."""
        confidence = max(probabilities)
        return Prediction(
            self.labels[probabilities.index(confidence)],
            confidence,
            dict(zip(self.labels, probabilities, strict=False)),
        )

    def explain(self, text: str, *, regions: int = 3) -> list[Region]:
        """Give up to `regions` stretches of tokens that drove the label, the strongest first.

        Max pooling keeps one position for each filter. That position is credited with what
        the filter adds to the winning label, beyond what it adds to the others.
        """
        probabilities, feature_map = self._session.run(
            ["probabilities", "feature_map"], {"rows": self._encoder.encode(text)}
        )
        activations = feature_map[0]
        votes = activations.max(0) * self._leads[:, probabilities.argmax()]
        evidence = np.bincount(activations.argmax(0), votes.clip(0), len(activations))
        total = evidence.sum()
        tokens = [token.text for token in self._encoder.tokens(text)]
        found: list[Region] = []
        while len(found) < regions and evidence.any():
            centre = int(evidence.argmax())
            around = slice(max(0, centre - _REGION_REACH), centre + _REGION_REACH + 1)
            found.append(Region(" ".join(tokens[around]), float(evidence[around].sum() / total)))
            evidence[around] = 0
        return sorted(found, key=lambda region: -region.share)

    @cached_property
    def _leads(self) -> NDArray[np.float32]:
        with np.load(self._folder / WEIGHTS) as weights:
            kernel = weights["output/kernel"]
        return np.asarray(kernel - kernel.mean(axis=1, keepdims=True), np.float32)
