"""A sentence embedder on ONNX Runtime."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from .errors import KnowledgeError

DEFAULT_EMBEDDER = "Xenova/all-MiniLM-L6-v2"
Vectors = NDArray[np.float32]

_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_MOST_TOKENS = 256
_MOST_CHARACTERS = 16 * _MOST_TOKENS


class Embedder:
    """Maps text to a unit vector. Safe to share between threads."""

    def __init__(self, model: str = DEFAULT_EMBEDDER) -> None:
        """Load a folder, or a Hugging Face model, which is downloaded the first time."""
        network, vocabulary = (_locate(model, file) for file in _FILES)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            tokenizer = Tokenizer.from_file(vocabulary)
            tokenizer.padding, tokenizer.truncation = None, Truncation(_MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(network, options)
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise KnowledgeError(f"Cannot load the embedder {model}: {error}") from error
        self._inputs = [node.name for node in self._session.get_inputs()]

    def embed(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(text[:_MOST_CHARACTERS]).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        tokens = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        vector: Vectors = tokens.mean(axis=0)
        return vector / np.linalg.norm(vector)

    def embed_many(self, texts: Iterable[str]) -> Vectors:
        # One at a time: 8-bit activations are scaled over a batch, so batch-mates would
        # change each other's vectors.
        return np.array([self.embed(text) for text in texts], np.float32)


def _locate(model: str, file: str) -> Path:
    if Path(model).is_dir():
        return Path(model, file)
    import huggingface_hub as hub

    try:
        if isinstance(cached := hub.try_to_load_from_cache(model, file), str):
            return Path(cached)
        # Without a network this fails at once, where the download would retry for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(model, file))
        return Path(hub.hf_hub_download(model, file))
    except Exception as error:  # The hub raises its own errors, its HTTP client's and OSError.
        raise KnowledgeError(
            f"Cannot download the embedder {model} from huggingface.co ({type(error).__name__}). "
            "Connect to the network once, or set `embedder` to a folder with "
            f"{' and '.join(_FILES)}."
        ) from error
