"""A linear model, which is good enough for the easy part of the pool."""

from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from .data import LABELS, Row


def probabilities(train: list[Row], rows: list[Row]) -> Any:
    """Give each of `rows` a probability for each of LABELS."""
    model = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\w+|[^\w\s]", sublinear_tf=True),
        LogisticRegression(C=10, max_iter=200),
    ).fit([f"^ {row.text}" for row in train], [LABELS.index(row.label) for row in train])
    return model.predict_proba([f"^ {row.text}" for row in rows]).astype("f")
