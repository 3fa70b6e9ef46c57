"""The Keras CNN. Only training imports this module; serving runs its ONNX export."""

from typing import Any

import keras
from keras import layers

from .features import ROWS_PER_TOKEN

WIDTH = 64
FILTERS = 128


def build_network(embedding: Any, labels: int, *, dropout: float = 0.1) -> Any:
    """Build Kim's CNN (embed, convolve, max-pool, softmax) with a layer of context beneath.

    `embedding` is a layer that maps table rows to vectors of `WIDTH`. There is no masking,
    because batches are never padded.
    """
    rows = keras.Input((None, ROWS_PER_TOKEN), dtype="int32", name="rows")
    tokens = keras.ops.sum(keras.ops.cast(embedding(rows), "float32"), axis=2)
    tokens = layers.Dropout(dropout)(tokens)
    context = layers.Conv1D(WIDTH, 3, padding="same", activation="relu", name="context")(tokens)
    feature_map = layers.Conv1D(
        FILTERS, 3, padding="same", dilation_rate=2, activation="relu", name="regions"
    )(tokens + context)
    pooled = layers.Dropout(dropout)(layers.GlobalMaxPooling1D()(feature_map))
    return keras.Model(rows, layers.Dense(labels, activation="softmax", name="output")(pooled))
