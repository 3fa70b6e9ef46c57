"""Tell questions from commands from statements, with a small CNN over spaCy tokens."""

from .classifier import Classifier, Prediction, Region
from .evaluation import Evaluation, evaluate
from .saved import ModelError

__all__ = ["Classifier", "Evaluation", "ModelError", "Prediction", "Region", "evaluate"]
