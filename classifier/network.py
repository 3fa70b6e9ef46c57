"""The Keras CNN. Only training imports this module; serving runs its ONNX export."""

from typing import Any

import keras
import tensorflow as tf
from keras import layers

from .features import ROWS_PER_TOKEN

WIDTH = 48
FILTERS = 96
# How far apart the tokens are that each context layer reads. Together they span 15 tokens.
CONTEXT_DILATIONS = (1, 2, 4)


class Table(layers.Embedding):  # type: ignore[misc]
    """An embedding without Keras's support for negative indices, which triples its export."""

    def call(self, rows: Any) -> Any:
        return tf.gather(self.embeddings, rows)


class Convolution(layers.Layer):  # type: ignore[misc]
    """A ReLU convolution of width three, as one matrix product over shifted copies.

    `Conv1D` computes the same, but its export spends most of its time on reshaping.
    """

    def __init__(self, filters: int, dilation: int, name: str) -> None:
        super().__init__(name=name)
        self.dilation = dilation
        self.kernel = self.add_weight((3 * WIDTH, filters), "glorot_uniform", name="kernel")
        self.bias = self.add_weight((filters,), "zeros", name="bias")

    def call(self, tokens: Any, training: bool = False) -> Any:
        reach = self.dilation
        padded = tf.pad(tokens, [[0, 0], [reach, reach], [0, 0]])
        windows = tf.concat([padded[:, : -2 * reach], tokens, padded[:, 2 * reach :]], axis=2)
        if training:  # Trains faster, but exports with six more operations.
            return tf.nn.relu(keras.ops.matmul(windows, self.kernel) + self.bias)
        return tf.nn.relu(tf.raw_ops.BatchMatMulV2(x=windows, y=self.kernel) + self.bias)


def build_network(embedding: Any, labels: int, *, dropout: float = 0.1) -> Any:
    """Build Kim's CNN (embed, convolve, max-pool, softmax), with layers of context beneath.

    `embedding` is a layer that maps table rows to vectors of `WIDTH`. There is no masking,
    because batches are never padded.
    """
    rows = keras.Input((None, ROWS_PER_TOKEN), dtype="int32", name="rows")
    tokens = layers.Dropout(dropout)(
        keras.ops.sum(keras.ops.cast(embedding(rows), "float32"), axis=2)
    )
    for dilation in CONTEXT_DILATIONS:
        tokens += Convolution(WIDTH, dilation, f"context_{dilation}")(tokens)
    feature_map = Convolution(FILTERS, 1, "regions")(tokens)
    pooled = layers.Dropout(dropout)(layers.GlobalMaxPooling1D()(feature_map))
    return keras.Model(rows, layers.Dense(labels, activation="softmax", name="output")(pooled))
