"""Which way the model drives the tools. `auto` tries native calls until the model proves bad at them."""

import hashlib
import logging
from typing import Literal

from engine.llm.embedded.process import is_smollm2
from engine.settings import DEFAULT_MODEL, Settings

log = logging.getLogger(__name__)


Mode = Literal["guided", "tools"]


class Modes:
    def __init__(self, settings: Settings) -> None:
        self.automatic = settings.llm_mode == "auto"
        self.tools_proven = False
        self._settings = settings
        model = hashlib.sha256(f"{settings.llm_url} {settings.llm_model}".encode()).hexdigest()[:16]
        self._verdict = settings.home / f"guided-{model}"  # On disk, so that it outlasts a restart.

    @property
    def current(self) -> Mode:
        if self._settings.llm_mode != "auto":
            return self._settings.llm_mode
        measured = not self._settings.llm_url and is_smollm2(self._settings.llm_model or DEFAULT_MODEL)
        return "guided" if measured or self._verdict.exists() else "tools"

    def give_up_tools(self, reason: str) -> None:
        """For good, unless the model has shown that it can do better."""
        log.info("Using guided mode %s: %s", "for this run" if self.tools_proven else "from now on", reason)
        if not self.tools_proven:
            self._verdict.touch()

    def reconsider(self) -> None:
        self._verdict.unlink(missing_ok=True)
