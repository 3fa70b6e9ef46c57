"""Train the shipped CNN on the labels, the teacher's scores, and noisy copies of both."""

import argparse
import random
from collections import Counter
from pathlib import Path
from typing import Any

import keras
import numpy as np
import spacy
import tensorflow as tf

from waypost.classifier import training
from waypost.classifier.features import FIRST_WORD, Encoder
from waypost.classifier.markup import MARKS
from waypost.classifier.network import WIDTH, build_network

from . import data, linear, noise
from .data import LABELS, Row
from .swaps import Swaps

VOCABULARY = 40_000
# Rarer words have too few examples to learn from, and keep what their vectors say.
TUNED_WORDS = 5_000


class PretrainedEmbedding(keras.layers.Layer):
    """Frozen word vectors through a trained projection, plus a trained row for common words.

    So a word that training never saw moves along with its neighbours. The sum is saved as
    one plain table.
    """

    def __init__(self, vectors: Any) -> None:
        super().__init__()
        self.vectors = tf.constant(
            np.vstack([np.zeros((FIRST_WORD, vectors.shape[1]), "f"), vectors])
        )
        self.projection = self.add_weight((vectors.shape[1], WIDTH), "glorot_uniform")
        small = keras.initializers.RandomNormal(stddev=0.02)
        self.tuned = self.add_weight((FIRST_WORD + TUNED_WORDS + 1, WIDTH), small)

    def compute_output_shape(self, shape: Any) -> Any:
        return (*shape, WIDTH)

    def call(self, rows: Any, training: bool = False) -> Any:
        distinct, positions = tf.unique(tf.reshape(rows, [-1]))
        tuned = tf.gather(self.tuned, tf.minimum(distinct, FIRST_WORD + TUNED_WORDS))
        if training:  # Teaches it to manage on a word's vector alone, as it must for rare words.
            tuned *= tf.cast(tf.random.uniform((tf.size(distinct), 1)) > 0.1, "float32")
        embedded = tuned + tf.gather(self.vectors, distinct) @ self.projection
        return tf.gather(embedded, tf.reshape(positions, tf.shape(rows)))

    def table(self) -> Any:
        return self(tf.range(len(self.vectors))).numpy()


def choose_vocabulary(rows: list[Row], known: Any) -> tuple[list[str], Any]:
    """Give the commonest words of the data, then of English at large, and their vectors."""
    encoder = Encoder([])
    counts = Counter(token.norm for row in rows for token in encoder.tokens(row.text))
    # A word without a vector must be common, which keeps people's names and hosts out.
    seen = [w for w, n in counts.most_common() if n >= 3 and (known.has_vector(w) or n >= 50)]
    general = (known.strings[key] for key in known.vectors.key2row)  # In order of frequency.
    common = (word for word in general if word.isalpha() and word.islower())
    vocabulary = list(dict.fromkeys([*MARKS, *seen, *common]))[:VOCABULARY]
    vectors = np.array([known.get_vector(word) for word in vocabulary])
    return vocabulary, 6 * vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)


class Examples:
    """Draws a fresh noisy epoch each time."""

    def __init__(self, split: data.Data, swaps: Swaps) -> None:
        self.swaps = swaps
        one_hot = dict(zip(LABELS, np.eye(len(LABELS), dtype="f") * 0.98 + 0.02 / 3, strict=True))
        self.labelled = [(row.text, one_hot[row.label]) for row in split.train]
        scores = data.read_by_hash(data.HERE / "teacher_scores.tsv")
        scored = [
            (r.text, np.array(scores[r.hash], "f")) for r in split.unlabelled if r.hash in scores
        ]
        self.scored = [(text, score / score.sum()) for text, score in scored]
        # Without the pool's easy part, the CNN would expect far more asks than real chat holds.
        rest = [row for row in split.unlabelled if row.hash not in scores]
        guesses = zip(rest, linear.probabilities(split.train, rest), strict=True)
        self.easy = [(r.text, one_hot[LABELS[p.argmax()]]) for r, p in guesses if p.max() > 0.9]
        self.statements = [
            row.text for row in split.train if row.label == "statement" and len(row.text) < 110
        ]

    def draw(self) -> tuple[list[str], Any]:
        chosen = 2 * self.labelled + random.sample(self.scored, len(self.scored) * 2 // 3)
        chosen += random.sample(self.easy, len(self.easy) // 2)
        texts = []
        for original, target in chosen:
            text = self.swaps.swapped(original, random.choice([0, 0.25, 0.5]))
            if random.random() < 0.1:
                text = noise.beside(text, random.choice(self.statements))
            if random.random() < 0.7:
                text = noise.noisy(text, is_question=target[0] > 0.5)
            texts.append(text)
        return texts, np.array([target for _, target in chosen])


def validate(network: Any, encoder: Encoder, rows: list[Row]) -> str:
    groups = {
        source: [r for r in rows if (r.source == "workplace") == (source == "workplace")]
        for source in ("chat", "workplace")
    }
    groups["chat without ?"] = [
        Row(r.text.replace("?", ""), r.source, r.label) for r in groups["chat"]
    ]
    figures = []
    for name, group in groups.items():
        guesses = training.predict(network, encoder, [row.text for row in group]).argmax(axis=1)
        figures.append(f"{name} {np.mean(guesses == [LABELS.index(r.label) for r in group]):.4f}")
    return ", ".join(figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chat", type=Path, help="the folder with train.jsonl and pool/")
    parser.add_argument("out", type=Path)
    parser.add_argument("--vectors", default="en_core_web_lg", help="a spaCy pipeline")
    parser.add_argument("--epochs", type=int, default=18)
    options = parser.parse_args()
    keras.utils.set_random_seed(0)

    split = data.load(options.chat)
    nlp = spacy.load(options.vectors, enable=["tok2vec", "tagger"])
    # The pool is mostly about Ubuntu, and must not choose the words by its size alone.
    vocabulary, vectors = choose_vocabulary(split.train + split.unlabelled[::4], nlp.vocab)
    encoder, examples = Encoder(vocabulary), Examples(split, Swaps(split.train, nlp))
    embedding = PretrainedEmbedding(vectors)
    network = build_network(embedding, len(LABELS))
    network.compile(
        keras.optimizers.AdamW(weight_decay=0.02),
        "categorical_crossentropy",
        steps_per_execution=16,
    )
    for epoch in range(options.epochs):
        network.optimizer.learning_rate = 2.5e-3 * (1 - epoch / options.epochs) ** 1.5
        loss = training.fit_epoch(network, encoder, *examples.draw())
        print(
            f"epoch {epoch + 1}: loss {loss:.4f}, {validate(network, encoder, split.valid)}",
            flush=True,
        )
        if epoch % 8 == 0:  # A checkpoint, not yet calibrated.
            training.save(network, embedding.table(), vocabulary, LABELS, options.out)

    texts, labels = [r.text for r in split.valid], [LABELS.index(r.label) for r in split.valid]
    print(f"temperature {training.calibrate(network, encoder, texts, labels):.2f}")
    training.save(network, embedding.table(), vocabulary, LABELS, options.out)


if __name__ == "__main__":
    main()
