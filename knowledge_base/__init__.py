"""Search a folder of documents for the passage that answers a question."""

from .embedder import DEFAULT_EMBEDDER, Embedder, Vectors
from .errors import KnowledgeError
from .readers import Passage, read_folder
from .search import KnowledgeBase, Match
from .tables import decode, read_table

__all__ = [
    "DEFAULT_EMBEDDER",
    "Embedder",
    "KnowledgeBase",
    "KnowledgeError",
    "Match",
    "Passage",
    "Vectors",
    "decode",
    "read_folder",
    "read_table",
]
