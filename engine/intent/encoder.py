"""A small BERT sentence encoder, from the Hugging Face hub or a folder, with room for a LoRA adapter."""

import json
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import TypeVar

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from engine.errors import SetupError
from engine.intent.arrays import NUMPY, Array, Maths, Weights, unit
from engine.intent.tokens import Token, normalise, tokenize

PROJECTIONS = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
_T = TypeVar("_T")


class Encoder:
    def __init__(self, repository: str, maths: Maths = NUMPY) -> None:
        self.repository = repository
        self.maths = maths
        self.layers, self._heads, self.width = _load(repository, "config.json", _shape)
        self._vocabulary = _load(repository, "tokenizer.json", _vocabulary)
        stored = _load(repository, "model.safetensors", load_file)
        self.weights = {name: maths.array(value) for name, value in stored.items()}

    def tokenize(self, text: str) -> list[Token]:
        return tokenize(normalise(text), self._vocabulary)

    def knows(self, word: str) -> bool:
        return word in self._vocabulary

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """One unit vector for each text, from the base model alone."""
        tokens = [[token.id for token in self.tokenize(text)] for text in texts]
        vectors = np.empty((len(texts), self.width), np.float32)
        by_length = sorted(range(len(texts)), key=lambda row: len(tokens[row]))
        for length, group in groupby(by_length, key=lambda row: len(tokens[row])):
            rows, step = list(group), max(1, 512 // length)
            for start in range(0, len(rows), step):
                ids = np.array([tokens[row] for row in rows[start : start + step]])
                states = self.states(self.maths.array(ids), self.maths.array(np.zeros(ids.shape, np.float32)))
                vectors[rows[start : start + step]] = np.asarray(unit(states.mean(1)))
        return vectors

    def states(
        self, ids: Array, padding: Array, marks: Array = None, adapter: Weights | None = None
    ) -> Array:
        """A vector for each token. `padding` is 0 at real tokens and far below 0 at the rest."""
        adapter = adapter or {}
        states = self._norm(
            "embeddings",
            self.weights["embeddings.word_embeddings.weight"][ids]
            + self.weights["embeddings.position_embeddings.weight"][: ids.shape[1]]
            + self.weights["embeddings.token_type_embeddings.weight"][0],
        )
        for number in range(self.layers):
            layer = f"encoder.layer.{number}"
            if f"{layer}.marks" in adapter:
                states = states + marks @ adapter[f"{layer}.marks"]
            states = self._layer(layer, states, padding, adapter)
        return states

    def _layer(self, layer: str, states: Array, padding: Array, adapter: Weights) -> Array:
        def project(part: str, rows: Array) -> Array:
            name = f"{layer}.{part}"
            result = self.maths.linear(rows, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])
            if f"{name}.down" in adapter:
                result = result + rows @ adapter[f"{name}.down"] @ adapter[f"{name}.up"]
            return result

        query, key, value = (
            project(part, states).reshape(*states.shape[:2], self._heads, -1).swapaxes(1, 2)
            for part in PROJECTIONS[:3]
        )
        scores = query @ key.swapaxes(2, 3) * query.shape[-1] ** -0.5 + padding[:, None, None, :]
        mixed = (self.maths.softmax(scores) @ value).swapaxes(1, 2).reshape(states.shape)
        states = self._norm(f"{layer}.attention.output", states + project("attention.output.dense", mixed))
        inner = self.maths.gelu(project("intermediate.dense", states))
        return self._norm(f"{layer}.output", states + project("output.dense", inner))

    def _norm(self, name: str, rows: Array) -> Array:
        weight, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.maths.layer_norm(rows, weight, bias)


def _shape(path: Path) -> tuple[int, int, int]:
    config = json.loads(path.read_bytes())
    if config["model_type"] != "bert":
        raise ValueError(config["model_type"])
    return config["num_hidden_layers"], config["num_attention_heads"], config["hidden_size"]


def _vocabulary(path: Path) -> dict[str, int]:
    model = json.loads(path.read_bytes())["model"]
    if not isinstance(model["vocab"], dict):
        raise ValueError("not WordPiece")
    return model["vocab"]


def _load(repository: str, name: str, parse: Callable[[Path], _T]) -> _T:
    local = Path(repository).is_dir()
    path = Path(repository, name) if local else _download(repository, name)
    try:
        return parse(path)
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        fix = f"Replace {path}" if local else f"Delete {path.resolve()} and it will be downloaded again"
        raise SetupError(f"The reader's model is damaged, or is not a WordPiece BERT. {fix}.") from error


def _download(repository: str, name: str) -> Path:
    """Asks the hub only for what the cache lacks, so a start needs no network."""
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    constants.HF_HUB_DISABLE_TELEMETRY = True
    try:
        cached = try_to_load_from_cache(repository, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(repository, name))
    except Exception as error:  # The client's errors have no other base class.
        raise SetupError(
            f"Cannot download the reader's model {repository} ({type(error).__name__}). "
            "It is needed once: check the connection to huggingface.co and the disk space, then try again."
        ) from error
