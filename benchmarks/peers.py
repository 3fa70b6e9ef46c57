"""Other classifiers, each trained on the same labelled messages as Waypost's.

Each function takes the training rows and gives a function from texts to labels.
"""

import re
import tempfile
from collections import Counter
from collections.abc import Callable

import numpy as np

from recipe.data import LABELS, Row

Peer = Callable[[list[str]], list[str]]
_TOKEN = re.compile(r"\w+|[^\w\s]")


def _tokens(text: str) -> list[str]:
    return ["^", *_TOKEN.findall(text.lower())]


def question_mark(rows: list[Row]) -> Peer:
    return lambda texts: ["question" if "?" in text else "statement" for text in texts]


def fasttext(rows: list[Row]) -> Peer:
    import floret  # fastText, as built by spaCy's makers.

    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        shuffled = sorted(rows, key=lambda row: row.hash)
        file.writelines(f"__label__{r.label} {' '.join(_tokens(r.text))}\n" for r in shuffled)
        file.flush()
        model = floret.train_supervised(
            file.name, wordNgrams=2, epoch=15, lr=0.5, thread=1, verbose=0
        )

    def predict(texts: list[str]) -> list[str]:
        labels, _ = model.predict([" ".join(_tokens(text)) for text in texts])
        return [label.removeprefix("__label__") for (label,) in labels]

    return predict


def svm(rows: list[Row]) -> Peer:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    vectorizer = TfidfVectorizer(
        tokenizer=_tokens, token_pattern=None, ngram_range=(1, 2), sublinear_tf=True
    )
    model = make_pipeline(vectorizer, LinearSVC(C=0.5))
    model.fit([row.text for row in rows], [row.label for row in rows])
    return lambda texts: model.predict(texts).tolist()


def walters(rows: list[Row]) -> Peer:
    """Austin Walters' CNN, without part-of-speech tags, through `predict_on_batch`."""
    import keras
    from keras import layers

    keras.utils.set_random_seed(0)
    counts = Counter(token for row in rows for token in _tokens(row.text))
    ids = {token: number for number, (token, _) in enumerate(counts.most_common(9998), 2)}

    def encode(texts: list[str], length: int) -> np.ndarray:
        sequences = [[ids.get(token, 1) for token in _tokens(text)] for text in texts]
        return keras.utils.pad_sequences(sequences, length)

    model = keras.Sequential(
        [
            keras.Input((None,)),
            layers.Embedding(10_000, 50),
            layers.Dropout(0.2),
            layers.Conv1D(250, 5, activation="relu"),
            layers.GlobalMaxPooling1D(),
            layers.Dense(150),
            layers.Dropout(0.2),
            layers.ReLU(),
            layers.Dense(len(LABELS), activation="softmax"),
        ]
    )
    model.compile("adam", "sparse_categorical_crossentropy")
    # Max pooling cannot tell 80 positions of padding from his 500, and trains six times faster.
    inputs = encode([row.text for row in rows], 80)
    model.fit(inputs, np.array([LABELS.index(row.label) for row in rows]), 64, epochs=2, verbose=0)

    def predict(texts: list[str]) -> list[str]:
        parts = (encode(texts[start : start + 64], 500) for start in range(0, len(texts), 64))
        return [LABELS[n] for part in parts for n in model.predict_on_batch(part).argmax(axis=1)]

    return predict


PEERS = {"Has a ?": question_mark, "fastText": fasttext, "TF-IDF SVM": svm, "Walters' CNN": walters}
