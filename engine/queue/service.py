"""The queue's life in one process: its heartbeat, handing out work, and stopping cleanly."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from enum import Enum, auto

from engine.background import in_background, repeat
from engine.errors import Refusal, StorageError
from engine.queue.janitor import Janitor
from engine.queue.presence import Presence
from engine.queue.runner import Runner
from engine.queue.workflows import Workflows, open_workflows
from engine.settings import Settings
from engine.shop.shop import Shop
from engine.storage.records import OPEN, Commission, Order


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
            ended = commission.finished or (commission.state not in OPEN and not until_finished)
            if ended or commission.revision != revision:
                revision = commission.revision
                yield commission
            if ended:
                return
            if setback := self._runner.setbacks.pop(commission_id, None):
                raise StorageError(
                    f"{setback}. The order is kept, and `merchant worker --drain` will finish it."
                ) from setback
            with suppress(TimeoutError):  # This process's own runs wake it sooner.
                async with asyncio.timeout(0.25):
                    await self._runner.news.wait()
            self._runner.news.clear()

    async def drain(self) -> None:
        """Returns when no commission is left unfinished."""
        while await self._shop.commissions.unfinished():
            await asyncio.sleep(0.1)


@asynccontextmanager
async def open_queue(
    settings: Settings, runner: Runner, presence: Presence, role: Role
) -> AsyncIterator[Queue]:
    shop = runner.shop

    async def heartbeat() -> None:
        await presence.beat(runner.model.health if role is Role.WORKER else None)

    async def run(commission_id: str, attempt: int) -> None:
        await runner.run(commission_id, attempt)
        runner.news.set()
        shop.intake.placed.set()  # That player's next order is due.

    await heartbeat()
    try:
        async with open_workflows(settings, presence.id, run, listening=role is Role.WORKER) as workflows:
            queue = Queue(shop, runner, workflows, presence)
            chores = [repeat(heartbeat, 4), repeat(queue.janitor.prune, 120)]
            if role is not Role.TERMINAL:
                chores += [
                    repeat(queue.dispatch, 0.5, shop.intake.placed),
                    repeat(queue.janitor.recover, 3),
                ]
            try:
                async with in_background(*chores):
                    yield queue
            finally:
                await runner.stop()
    finally:
        # Handed back, so that an orderly stop is not counted as a crash. Failing that, it is taken for one.
        with suppress(StorageError):
            for commission in await shop.commissions.unfinished():
                if commission.worker == presence.id:
                    await shop.runs.retry(commission, crashed=False)
            await presence.leave()
