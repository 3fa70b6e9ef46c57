class KnowledgeError(Exception):
    """A file or the embedder cannot be used. The message says why."""
