"""How soon a worker ends on SIGTERM during an outage, and how soon another takes over from a dead one.

TEST_POSTGRES_URL=postgresql://... python -m tests.bench.stops

Each case has a worker process and a shop of its own, with one order open. They run side by side, since
they mostly wait. PostgreSQL fails behind a loopback proxy. In the takeover, the two workers have separate
homes, and the clock runs from the SIGKILL until the second asks its model about the same order.
"""

import asyncio
import os
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from bot.terminal.serving import GRACE_SECONDS
from engine.settings import Settings
from engine.shop.shop import open_shop
from tests.bench.figures import Targets
from tests.support.crash import Machines, asked, place
from tests.support.crash_outages import OUTAGES, stop_during
from tests.support.model_server import model_server
from tests.support.postgres import scratch_database

_ONE_MIGRATION = asyncio.Lock()  # Alembic can make only one database's tables at a time in a process.


@asynccontextmanager
async def new_shop(database):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(scratch_database()) if database == "postgres" else None
        settings = Settings(home=folder / "home", database_url=url)
        async with _ONE_MIGRATION:
            shop = await stack.enter_async_context(open_shop(settings))
        model = await stack.enter_async_context(model_server())
        yield await stack.enter_async_context(Machines(folder, model, url)), settings, shop, model


async def stop_in(outage):
    async with new_shop(outage.database) as parts:
        return (await stop_during(outage, *parts, GRACE_SECONDS))[1]


async def busy_worker(machines, shop, model):
    model.open.clear()
    await place(shop)
    worker = machines.merchant("worker", "--drain")
    await worker.until(lambda: asked(model))
    return worker


async def stop_in_model_call():
    async with new_shop("sqlite") as (machines, _, shop, model):
        worker, began = await busy_worker(machines, shop, model), time.monotonic()
        await worker.stop()
        return time.monotonic() - began


async def takeover():
    async with new_shop("postgres") as (machines, settings, shop, model), model_server() as other_model:
        first = await busy_worker(machines, shop, model)
        second = await machines.worker(home=settings.home.with_name("second"), llm_url=other_model.url)
        began = time.monotonic()
        await first.kill()
        await second.until(lambda: asked(other_model))
        return time.monotonic() - began


async def main():
    if not os.environ.get("TEST_POSTGRES_URL"):
        sys.exit("Set TEST_POSTGRES_URL to a PostgreSQL server where scratch databases may be made.")
    taken_over, *stops = await asyncio.gather(
        takeover(), stop_in_model_call(), *map(stop_in, OUTAGES.values())
    )
    targets = Targets()
    for name, seconds in zip(("the model hung", *OUTAGES), stops, strict=True):
        targets.check(f"Stop with {name}", seconds, "<", 10, " s")
    targets.check("Takeover on PostgreSQL", taken_over, "<", 30, " s")
    return targets.exit_status


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
