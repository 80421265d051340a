"""Sees that every commission ends, whatever happened to the process that held it."""

import logging
import time
from dataclasses import dataclass, field

from engine.queue.presence import Presence
from engine.queue.runner import Runner, apology
from engine.queue.workflows import Attempt, Workflows
from engine.shop.shop import Shop
from engine.storage.records import OPEN, Commission, State

log = logging.getLogger(__name__)

MAX_CRASHES = 5
MAX_WAIT_HOURS = 12


@dataclass
class Janitor:
    shop: Shop
    workflows: Workflows
    presence: Presence
    runner: Runner
    _idle: set[Attempt] = field(default_factory=set)

    async def recover(self) -> None:
        """The commission rows are the truth. Whichever has no live attempt is given a new one."""
        # In this order, anything that starts between two reads looks alive rather than dead.
        unfinished = await self.shop.commissions.unfinished()
        flights = await self.workflows.in_flight()
        alive = await self.presence.alive()
        stuck = self._stuck_here(flights)
        for attempt, holder in list(flights.items()):
            if attempt in stuck:
                await self.workflows.cancel(attempt)
                del flights[attempt]
            elif holder and holder not in alive:
                await self.workflows.cancel(attempt)
        for run in unfinished:
            attempt = (run.id, run.attempt)
            holder = run.worker or flights.get(attempt)
            if run.state == State.QUEUED and time.time() - run.created_at > MAX_WAIT_HOURS * 3600:
                await self._give_up(run, f"No worker took this order for {MAX_WAIT_HOURS} hours.")
            elif holder and holder not in alive:
                await self._take_over(run)
            elif attempt not in flights and self._was_dropped(run):
                await self._retry(run, crashed=False)

    async def _retry(self, run: Commission, *, crashed: bool) -> None:
        await self.shop.runs.retry(run, crashed=crashed)
        self.shop.intake.placed.set()

    def _stuck_here(self, flights: dict[Attempt, str | None]) -> set[Attempt]:
        """The queue could not record their end, and has them running here for ever.

        One that is just starting or ending looks the same, so it takes two rounds to tell.
        """
        here = {attempt for attempt, holder in flights.items() if holder == self.presence.id}
        before, self._idle = self._idle, here - self.runner.active.keys()
        return before & self._idle

    def _was_dropped(self, run: Commission) -> bool:
        """Its workflow ended without an outcome, as when the disk was full, or the queue has lost it."""
        if run.worker is None:
            return run.enqueued
        return run.worker == self.presence.id and (run.id, run.attempt) not in self.runner.active

    async def _take_over(self, run: Commission) -> None:
        crashed = run.state != State.QUEUED
        if crashed and run.crashes + 1 >= MAX_CRASHES:
            await self._give_up(
                run, f"Work on this order was cut short {MAX_CRASHES} times, so I gave it up."
            )
        else:
            log.warning("commission=%s lost its worker and will be resumed", run.id)
            await self._retry(run, crashed=crashed)

    async def _give_up(self, run: Commission, cause: str) -> None:
        log.error("commission=%s given up: %s", run.id, cause)
        if run.state in OPEN:
            await self.shop.runs.fail(run, apology(cause))
        await self.shop.runs.finish(run)

    async def prune(self, history_seconds: float = 60) -> None:
        await self.shop.retention.prune()
        await self.workflows.prune(history_seconds)
        checkpoints = self.runner.checkpoints
        threads = await checkpoints.threads()
        for thread in threads - {run.id for run in await self.shop.commissions.unfinished()}:
            await checkpoints.saver.adelete_thread(thread)
