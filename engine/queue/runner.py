"""Drives one attempt at a commission through the graph, to an offer or to a reason why not."""

import asyncio
import logging
from contextlib import nullcontext
from dataclasses import dataclass, field

from engine.agent.graph import Graph, run_graph, thread
from engine.agent.job import Job
from engine.agent.prompts import Prompts
from engine.art.painter import Painter
from engine.errors import Refusal, StorageError
from engine.llm.client import Model
from engine.llm.replies import ModelError
from engine.queue.checkpoints import Checkpoints
from engine.queue.desk import ShopDesk
from engine.shop.runs import Superseded
from engine.shop.shop import Shop
from engine.storage.database import storage_errors
from engine.storage.records import OPEN, Commission

log = logging.getLogger(__name__)

SUSPECT_CRASHES = 2


def apology(cause: str) -> str:
    return f"My forge has gone cold, and you have paid nothing. {cause}"


@dataclass
class Runner:
    shop: Shop
    model: Model
    graph: Graph
    checkpoints: Checkpoints
    painter: Painter | None
    deadline: float
    worker: str
    active: dict[tuple[str, int], asyncio.Task[None]] = field(default_factory=dict)
    news: asyncio.Event = field(default_factory=asyncio.Event)
    # Why a run that this process reserved was cut short. No janitor here will try it again.
    setbacks: dict[str, Exception] = field(default_factory=dict)
    # Runs that were present at several crashes take turns, so the guilty one takes no other with it.
    _one_suspect: asyncio.Lock = field(default_factory=asyncio.Lock)
    _stopped: bool = False

    async def run(self, commission_id: str, attempt: int) -> None:
        """Returns once the player has an answer. A painting goes on behind, and holds up nobody."""
        run = await self.shop.commissions.get(commission_id)
        if run is None or run.attempt != attempt or run.finished or self._stopped:
            return
        desk = ShopDesk(self.shop, self.painter, run)
        task = self.active[run.id, attempt] = asyncio.create_task(self._attempt(run, desk))

        def ended(_: object) -> None:
            del self.active[run.id, attempt]
            desk.answered.set()
            self.news.set()

        task.add_done_callback(ended)
        if run.state in OPEN:
            await desk.answered.wait()

    async def stop(self) -> None:
        self._stopped = True
        for task in self.active.values():
            task.cancel()
        await asyncio.gather(*self.active.values(), return_exceptions=True)

    async def _attempt(self, run: Commission, desk: ShopDesk) -> None:
        try:
            with storage_errors():
                await self._see_through(run, desk)
        except Exception as error:
            if run.worker == self.worker:
                self.setbacks[run.id] = error
            else:
                log.error("commission=%s will be tried again: %s", run.id, error)

    async def _see_through(self, run: Commission, desk: ShopDesk) -> None:
        try:
            async with self._one_suspect if run.crashes >= SUSPECT_CRASHES else nullcontext():
                failure = await self._drive(run, desk)
            if failure:
                await self.shop.runs.fail(run, failure)
                log.info("commission=%s failed: %s", run.id, failure)
            if not await self.shop.runs.finish(run):
                raise Superseded
            await self.checkpoints.saver.adelete_thread(run.id)
            log.info("commission=%s finished", run.id)
        except Superseded:
            log.info("commission=%s attempt %d is no longer wanted", run.id, run.attempt)
            if await self.shop.commissions.get(run.id) is None:
                await self.checkpoints.saver.adelete_thread(run.id)

    async def _drive(self, run: Commission, desk: ShopDesk) -> str | None:
        """Returns what to tell the player if it failed. Only a failing database is worth another attempt."""
        embedded = self.model.embedded
        asleep = embedded and not embedded.running
        await self.shop.runs.start(run, self.worker, "Lighting the forge" if asleep else "Reading your order")
        log.info("commission=%s attempt %d started", run.id, run.attempt)
        try:
            with storage_errors():
                if run.state in OPEN:
                    await self._answer(run, desk)
                # The player has their answer, whatever the checkpoint says. Only a painting can be owed.
                elif run.item and not await self.shop.inventories.painting(run.id):
                    await desk.paint(run.item)
        except Refusal as refusal:
            return str(refusal)
        except ModelError as error:
            return apology(str(error))
        except TimeoutError:
            return apology(f"The work took longer than {self.deadline:g} seconds (MERCHANT_DEADLINE).")
        except (Superseded, StorageError):
            raise
        except Exception:
            log.exception("commission=%s hit an unexpected error", run.id)
            return apology("Something broke in the workshop; the operator's log has the cause.")
        return None

    async def _answer(self, run: Commission, desk: ShopDesk) -> None:
        catalog = await self.shop.servers.snapshot(run.catalog)
        rules = await self.shop.servers.rules(run.server)
        prompts = Prompts(catalog, rules.merchant_name, rules.persona)
        job = Job(run.id, run.request, run.budget, catalog, desk, prompts, rules.max_tier)
        saver = self.checkpoints.saver
        await self.model.start()  # A first download does not count against the deadline.
        async with asyncio.timeout(self.deadline) as desk.deadline:
            if run.attempt > 1 and await saver.aget_tuple(thread(run.id)):
                await run_graph(self.graph, job, resume=True)
                if desk.answered.is_set():
                    return
                # It led nowhere, as when an upgrade has removed the node that it stopped at.
                await saver.adelete_thread(run.id)
            await run_graph(self.graph, job)
