"""The adapter that teaches the default model to write. It acts only after the writer's cue."""

import hashlib
from pathlib import Path

from data import FOLDER

ADAPTER = FOLDER / "adapters" / "writer.gguf"
TRAINED_ON = "SmolLM2-1.7B-Instruct-Q4_0.gguf"


def adapters_for(model: Path, adapter: Path = ADAPTER) -> list[Path]:
    """Checks the file, since llama.cpp takes damaged weights and writes nonsense with them."""
    if model.name.lower() != TRAINED_ON.lower():
        return []
    try:
        expected = adapter.with_suffix(".sha256").read_bytes().strip()
        whole = hashlib.sha256(adapter.read_bytes()).hexdigest().encode() == expected
    except OSError:
        whole = False
    if not whole:
        raise ValueError(
            f"data/adapters/{adapter.name} is missing or damaged. "
            "Install Merchant again or, in a clone, run: git restore data/adapters"
        )
    return [adapter]
