"""Ways for a database to fail under one worker, while the test's own connection stays good."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from tests.support.crash import asked, place
from tests.support.crash_programs import worker_with_grace


class Cable:
    """A loopback proxy to the tests' PostgreSQL. Cut, it drops connections. Frozen, it passes nothing on."""

    def __init__(self, target):
        self.url = ""
        self._target, self._ends, self._is_cut = target, [], False
        self._flowing = asyncio.Event()
        self._flowing.set()

    def cut(self):
        self._is_cut = True
        for end in self._ends:
            end.transport.abort()
        self._flowing.set()

    def mend(self):
        self._is_cut = False

    def freeze(self):
        self._flowing.clear()

    async def connect(self, near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection(self._target.host, self._target.port or 5432)
        self._ends += [near_writer, far_writer]
        await asyncio.gather(self._carry(near_reader, far_writer), self._carry(far_reader, near_writer))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError), closing(writer):
            while not self._is_cut and (data := await reader.read(65536)):
                await self._flowing.wait()
                writer.write(data)


@asynccontextmanager
async def cable_to(database_url):
    target = sa.make_url(database_url)
    cable = Cable(target)
    async with await asyncio.start_server(cable.connect, "127.0.0.1", 0) as server:
        near = target.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
        cable.url = near.render_as_string(hide_password=False)
        try:
            yield cable
        finally:
            cable.cut()


@asynccontextmanager
async def _unplugged(fail, settings):
    async with cable_to(settings.database_url.get_secret_value()) as cable:
        yield cable.url, partial(fail, cable)


@asynccontextmanager
async def _locked(file, settings):
    with closing(sqlite3.connect(settings.home / file, isolation_level=None, timeout=60)) as connection:
        yield None, partial(connection.execute, "BEGIN IMMEDIATE")


class Outage(NamedTuple):
    database: str
    prepare: Callable  # Yields the worker's database URL, and a function that begins the outage.
    at_start: bool = False


OUTAGES = {
    "PostgreSQL down": Outage("postgres", partial(_unplugged, Cable.cut)),
    "PostgreSQL frozen": Outage("postgres", partial(_unplugged, Cable.freeze)),
    "shop.db locked": Outage("sqlite", partial(_locked, "shop.db")),
    "queue.db locked": Outage("sqlite", partial(_locked, "queue.db")),
    "queue.db locked at start": Outage("sqlite", partial(_locked, "queue.db"), at_start=True),
}


async def stop_during(outage, machines, settings, shop, model, grace):
    """Sends SIGTERM to a worker with an order open. Returns it, and the seconds that it took to end."""
    model.open.clear()
    await place(shop)
    async with outage.prepare(settings) as (url, begin):
        if outage.at_start:
            begin()
        worker = machines.start(worker_with_grace, grace, database_url=url)
        if outage.at_start:
            await worker.says("launching")
        else:
            await worker.until(lambda: asked(model))
            begin()
        model.open.set()
        began = time.monotonic()
        return await worker.stop(), time.monotonic() - began
