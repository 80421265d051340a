"""The default model's LoRA adapter. llama.cpp applies it from the cue onward, and to no other prompt."""

import hashlib
from contextlib import suppress
from pathlib import Path

from data import FOLDER

ADAPTER = FOLDER / "adapters" / "writer.gguf"
CUE = "<issue_start>"  # A control token that SmolLM2's chats never use, and that no player can send.


def checked(adapter: Path) -> Path:
    """llama.cpp would take damaged weights, and write nonsense with them."""
    with suppress(OSError):
        digest = hashlib.sha256(adapter.read_bytes()).hexdigest().encode()
        if digest == adapter.with_suffix(".sha256").read_bytes().strip():
            return adapter
    raise ValueError(
        f"data/adapters/{adapter.name} is missing or damaged. "
        "Install Merchant again or, in a clone, run: git restore data/adapters"
    )
