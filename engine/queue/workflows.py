"""The DBOS queue. Its one workflow takes a commission's id and attempt, and only calls the runner."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from dbos import DBOS, DBOSConfig, SetWorkflowID
from dbos import error as dbos_errors

from engine.settings import Settings
from engine.storage.database import storage_errors, storage_failure, use_wal

_QUEUE = "commissions"
# Never changes, or an upgrade would strand the open commissions of the version before.
_APPLICATION_VERSION = "1"
_ENDED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]

Attempt = tuple[str, int]
Run = Callable[[str, int], Awaitable[None]]


def _workflow_id(attempt: Attempt) -> str:
    return f"{attempt[0]}-{attempt[1]}"


def _only_bugs_get_tracebacks(record: logging.LogRecord) -> bool:
    """A failing database needs one line. A cancelled attempt needs none: the runner has logged it."""
    error = record.exc_info[1] if record.exc_info else None
    if failure := storage_failure(error):
        record.msg, record.args, record.exc_info = str(failure), None, None
    return not isinstance(error, dbos_errors.DBOSAwaitedWorkflowCancelledError)


class Workflows:
    def __init__(self, run: Run, *, listening: bool) -> None:
        self._listening = listening

        @DBOS.workflow(name="commission", max_recovery_attempts=3)
        async def commission(commission_id: str, attempt: int) -> None:
            await run(commission_id, attempt)

        self._workflow = commission

    async def enqueue(self, attempt: Attempt) -> None:
        """Harmless to repeat."""
        with SetWorkflowID(_workflow_id(attempt)):
            await DBOS.enqueue_workflow_async(_QUEUE, self._workflow, *attempt)

    async def start_here(self, attempt: Attempt) -> None:
        with SetWorkflowID(_workflow_id(attempt)):
            await DBOS.start_workflow_async(self._workflow, *attempt)

    def wake(self) -> None:
        if self._listening:
            DBOS.wake_queue(_QUEUE)

    async def in_flight(self) -> dict[Attempt, str | None]:
        """Each waiting or running attempt, with the worker that has taken it."""
        found = await DBOS.list_workflows_async(
            status=["ENQUEUED", "PENDING"], load_input=False, load_output=False
        )
        flights = {}
        for workflow in found:
            commission_id, _, attempt = workflow.workflow_id.rpartition("-")
            flights[commission_id, int(attempt)] = (
                workflow.executor_id if workflow.status == "PENDING" else None
            )
        return flights

    async def cancel(self, attempt: Attempt) -> None:
        await DBOS.cancel_workflow_async(_workflow_id(attempt))

    async def prune(self, keep_seconds: float) -> None:
        cutoff = (time.time() - keep_seconds) * 1000
        while ended := [
            workflow.workflow_id
            for workflow in await DBOS.list_workflows_async(
                status=_ENDED, limit=500, load_input=False, load_output=False
            )
            if (workflow.updated_at or 0) <= cutoff
        ]:
            await DBOS.delete_workflows_async(ended)


@asynccontextmanager
async def open_workflows(
    settings: Settings, worker: str, run: Run, *, listening: bool
) -> AsyncIterator[Workflows]:
    """DBOS allows one of these at a time in a process."""
    if settings.database_url:
        url = settings.database_url.get_secret_value()
    else:
        await asyncio.to_thread(use_wal, settings.home / "queue.db")
        url = f"sqlite:///{settings.home / 'queue.db'}"
    config: DBOSConfig = {
        "name": "merchant",
        "system_database_url": url,
        "application_version": _APPLICATION_VERSION,
        "executor_id": worker,  # New each start, so that recovery has one path: the janitor's.
        "log_level": "ERROR",
        "sys_db_pool_size": 5,
        "sys_db_idle_transaction_timeout_sec": 15,
        "max_executor_threads": 8,
    }
    logging.getLogger("dbos").addFilter(_only_bugs_get_tracebacks)
    DBOS(config=config)
    try:
        workflows = Workflows(run, listening=listening)
        DBOS.listen_queues([_QUEUE] if listening else [])
        with storage_errors():
            DBOS.launch()
            # One more than the model's slots, so the next run is ready the moment a slot is free.
            await DBOS.register_queue_async(
                _QUEUE,
                worker_concurrency=settings.concurrency + 1,
                polling_interval_sec=0.1,
                on_conflict="always_update" if listening else "never_update",
            )
            yield workflows
    finally:
        # A workflow that ends from here on cannot be recorded. That is no fault: the janitor clears it up.
        logging.getLogger("dbos").setLevel(logging.CRITICAL)
        # DBOS has made its own threads the loop's default executor, and shuts them down as it goes.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor())
        await asyncio.to_thread(DBOS.destroy, destroy_registry=True)
