"""Score predictions against known labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from .classifier import Prediction

_CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Evaluation:
    """Scores from 0 to 1. `confusion[truth][predicted]` counts messages."""

    count: int
    accuracy: float
    macro_f1: float
    calibration_error: float
    recall: dict[str, float]
    confusion: dict[str, dict[str, int]]


def evaluate(predictions: Sequence[Prediction], truths: Sequence[str]) -> Evaluation:
    """Compare each prediction with the true label at the same position."""
    if not truths:
        raise ValueError("There are no labelled messages to evaluate.")
    pairs: Counter[tuple[str, str]] = Counter()
    overconfidence = [0.0] * (_CALIBRATION_BINS + 1)
    for prediction, truth in zip(predictions, truths, strict=True):
        pairs[truth, prediction.label] += 1
        confidence_bin = int(prediction.confidence * _CALIBRATION_BINS - 1e-9)
        overconfidence[confidence_bin] += prediction.confidence - (prediction.label == truth)

    true, predicted = Counter(truths), Counter(prediction.label for prediction in predictions)
    labels = sorted(true | predicted)
    return Evaluation(
        count=len(truths),
        accuracy=sum(pairs[label, label] for label in labels) / len(truths),
        macro_f1=fmean(2 * pairs[each, each] / (true[each] + predicted[each]) for each in labels),
        calibration_error=sum(map(abs, overconfidence)) / len(truths),
        recall={label: pairs[label, label] / true[label] for label in sorted(true)},
        confusion={truth: {label: pairs[truth, label] for label in labels} for truth in labels},
    )
