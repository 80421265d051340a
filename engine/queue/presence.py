"""Tells other processes that this one lives, and knows which of them do."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from engine.queue.workers import LEASE_SECONDS, Workers


class Presence:
    """A heartbeat in the database serves any machine. A lock file shows a death on this one at once."""

    def __init__(self, workers: Workers, home: Path) -> None:
        self.id = secrets.token_hex(6)
        self._workers = workers
        self._folder = home / "workers"
        self._lock = FileLock(self._folder / f"{self.id}.lock", thread_local=False)

    async def beat(self, model_health: str | None) -> None:
        if not self._lock.is_locked:
            self._lock.acquire()
        await self._workers.heartbeat(self.id, model_health)

    async def leave(self) -> None:
        self._lock.release()
        Path(self._lock.lock_file).unlink(missing_ok=True)
        await self._workers.leave(self.id)

    async def alive(self) -> set[str]:
        beating = set(await self._workers.alive())
        for path in self._folder.glob("*.lock"):
            # A new file with no heartbeat yet may belong to a process that is about to lock it.
            if path.stem != self.id and (path.stem in beating or _is_old(path)) and _is_free(path):
                await self._workers.leave(path.stem)
                path.unlink(missing_ok=True)
                beating.discard(path.stem)
        return beating | {self.id}


def _is_old(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return path.stat().st_mtime < time.time() - LEASE_SECONDS
    return False


def _is_free(path: Path) -> bool:
    try:
        with FileLock(path, timeout=0):
            return True
    except Timeout:
        return False
