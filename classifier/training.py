"""Fit the network and save it as a model folder. Imports TensorFlow."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import keras
import numpy as np
import tensorflow as tf
import tf2onnx
from numpy.typing import NDArray

from .features import ROWS_PER_TOKEN, Encoder
from .network import WIDTH, Convolution, Table, build_network
from .saved import NETWORK, WEIGHTS, Description

Floats = NDArray[np.float32]
TOKENS_IN_BATCH = 2048
_ROWS = tf.TensorSpec((None, None, ROWS_PER_TOKEN), tf.int32, name="rows")


def fit_epoch(network: Any, encoder: Encoder, texts: Sequence[str], targets: Floats) -> float:
    """Train a compiled network once over `texts`, whose `targets` are label probabilities."""
    order = random.sample(range(len(texts)), len(texts))
    targets = targets[order]
    batches = list(encoder.batches([texts[i] for i in order], TOKENS_IN_BATCH))
    random.shuffle(batches)
    mean_size = len(texts) / len(batches)
    dataset = tf.data.Dataset.from_generator(
        # Batches differ in size. The weight makes every text count the same.
        lambda: (
            (rows, targets[batch], np.full(len(batch), len(batch) / mean_size))
            for batch, rows in batches
        ),
        output_signature=(_ROWS, tf.TensorSpec((None, targets.shape[1])), tf.TensorSpec((None,))),
    )
    history = network.fit(dataset.repeat(), steps_per_epoch=len(batches), shuffle=False, verbose=0)
    return float(history.history["loss"][0])


def predict(network: Any, encoder: Encoder, texts: Sequence[str]) -> Floats:
    probabilities = np.empty((len(texts), network.output_shape[-1]), np.float32)
    for batch, rows in encoder.batches(texts, TOKENS_IN_BATCH):
        probabilities[batch] = network.predict_on_batch(rows)
    return probabilities


def calibrate(network: Any, encoder: Encoder, texts: Sequence[str], labels: Sequence[int]) -> float:
    """Scale the output layer by the temperature that best fits held-out texts, and return it."""
    logits = np.log(predict(network, encoder, texts).clip(1e-30), dtype=np.float64)

    def loss(temperature: float) -> float:
        scaled = logits / temperature
        return float(np.mean(np.log(np.exp(scaled).sum(1)) - scaled[range(len(labels)), labels]))

    temperature = min(np.geomspace(0.25, 4, 200).tolist(), key=loss)
    for weight in network.get_layer("output").weights:
        weight.assign(weight / temperature)
    return float(temperature)


def save(
    network: Any, table: Floats, vocabulary: list[str], labels: list[str], folder: Path
) -> None:
    """Write a model folder, with `table` in place of the network's own embedding layer."""
    folder.mkdir(parents=True, exist_ok=True)
    # The table is nearly all of a model's size, and half precision costs it no accuracy.
    weights: dict[str, Any] = {"table": table.astype(np.float16)}
    weights |= {name: weight.numpy() for name, weight in _layer_weights(network).items()}
    np.savez(folder / WEIGHTS, **weights)

    served = restore(folder, table_dtype="float16")
    both = keras.Model(served.input, [served.output, served.get_layer("regions").output])

    def serve(rows: Any) -> dict[str, Any]:
        return dict(zip(["probabilities", "feature_map"], both(rows), strict=True))

    tf2onnx.convert.from_function(tf.function(serve), [_ROWS], output_path=str(folder / NETWORK))
    version = hashlib.sha256((folder / NETWORK).read_bytes()).hexdigest()[:12]
    Description(version, labels, vocabulary).write(folder)


def restore(folder: Path, *, table_dtype: str = "float32") -> Any:
    """Rebuild the Keras network that a model folder was exported from."""
    with np.load(folder / WEIGHTS) as weights:
        table = weights["table"].astype(table_dtype)
        embedding = Table(len(table), WIDTH, weights=[table], dtype=table_dtype)
        network = build_network(embedding, len(weights["output/bias"]))
        for name, weight in _layer_weights(network).items():
            weight.assign(weights[name])
    return network


def _layer_weights(network: Any) -> dict[str, Any]:
    return {
        f"{layer.name}/{weight.name}": weight
        for layer in network.layers
        if isinstance(layer, Convolution | keras.layers.Dense)
        for weight in layer.weights
    }
