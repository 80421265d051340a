"""The queue's life in one process: its heartbeat, handing out work, and stopping cleanly."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from enum import Enum, auto

from engine.errors import Refusal
from engine.queue.janitor import Janitor
from engine.queue.presence import Presence
from engine.queue.runner import Runner
from engine.queue.workflows import Workflows, open_workflows
from engine.settings import Settings
from engine.shop.api import Shop
from engine.shop.records import OPEN, Commission, Order

log = logging.getLogger(__name__)


class Role(Enum):
    WORKER = auto()  # Runs anyone's commissions.
    GATEWAY = auto()  # Takes orders, and leaves them to workers.
    TERMINAL = auto()  # Runs its own orders and nobody else's.


class Queue:
    def __init__(self, shop: Shop, runner: Runner, workflows: Workflows, presence: Presence) -> None:
        self.janitor = Janitor(shop, workflows, presence, runner)
        self._shop = shop
        self._runner = runner
        self._workflows = workflows

    async def dispatch(self) -> None:
        attempts = await self._shop.runs.next_in_line()
        for attempt in attempts:
            await self._workflows.enqueue(attempt)
            self._workflows.wake()
        if attempts:
            await self._shop.runs.mark_enqueued(attempts)

    async def reserve(self, order: Order) -> Commission:
        """Places an order that only this process will run, for as long as it lives."""
        return (await self._shop.intake.place(replace(order, worker=self._runner.worker))).commission

    async def run_reserved(self, commission: Commission) -> None:
        await self._workflows.start_here((commission.id, commission.attempt))

    async def watch(self, commission_id: str, *, until_finished: bool = False) -> AsyncIterator[Commission]:
        """Yields each change, up to the answer or, with `until_finished`, up to the painting too."""
        revision = -1
        while True:
            if (commission := await self._shop.commissions.get(commission_id)) is None:
                raise Refusal("That commission has been erased.")
            if commission.revision != revision:
                revision = commission.revision
                yield commission
            if commission.finished or (commission.state not in OPEN and not until_finished):
                return
            # Woken by this process's own runs; the timeout is for other workers'.
            self._runner.answered.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._runner.answered.wait(), 0.25)

    async def drain(self) -> None:
        """Returns when no commission is left unfinished."""
        while await self._shop.commissions.unfinished():
            await asyncio.sleep(0.1)


async def _repeat(
    chore: Callable[[], Awaitable[None]], seconds: float, wake: asyncio.Event | None = None
) -> None:
    wake = wake or asyncio.Event()
    while True:
        wake.clear()
        try:
            await chore()
        except Exception as error:
            log.error("The queue's %s failed and will be tried again: %s", chore.__name__, error)
            await asyncio.sleep(1)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await wake.wait()


@asynccontextmanager
async def open_queue(
    settings: Settings, runner: Runner, presence: Presence, role: Role
) -> AsyncIterator[Queue]:
    shop = runner.shop

    async def heartbeat() -> None:
        await presence.beat(runner.model.health if role is Role.WORKER else None)

    async def run(commission_id: str, attempt: int) -> None:
        await runner.run(commission_id, attempt)
        runner.answered.set()
        shop.intake.placed.set()  # That player's next order is due.

    await heartbeat()
    try:
        async with open_workflows(settings, presence.id, run, listening=role is Role.WORKER) as workflows:
            queue = Queue(shop, runner, workflows, presence)
            chores = [_repeat(heartbeat, 4), _repeat(queue.janitor.prune, 120)]
            if role is not Role.TERMINAL:
                chores += [
                    _repeat(queue.dispatch, 0.5, shop.intake.placed),
                    _repeat(queue.janitor.recover, 3),
                ]
            tasks = [asyncio.create_task(chore) for chore in chores]
            try:
                yield queue
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
                await runner.stop()
        # Handed back, so that an orderly stop is not counted as a crash.
        for commission in await shop.commissions.unfinished():
            if commission.worker == presence.id:
                await shop.runs.retry(commission, crashed=False)
    finally:
        await presence.leave()
