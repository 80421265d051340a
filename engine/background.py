"""Work that goes on in the background for as long as a process serves."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress

log = logging.getLogger(__name__)


async def repeat(
    chore: Callable[[], Awaitable[None]], seconds: float, wake: asyncio.Event | None = None
) -> None:
    """Does a chore now, then after each pause or whenever it is woken. A failure only delays it."""
    wake = wake or asyncio.Event()
    while True:
        wake.clear()
        try:
            await chore()
        except Exception as error:
            cause = str(error).partition("\n")[0]  # SQLAlchemy adds the statement and its values.
            log.error("%s failed and will be tried again: %s", chore.__name__, cause)
            await asyncio.sleep(1)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await wake.wait()


@asynccontextmanager
async def in_background(*chores: Coroutine[object, object, None]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
