"""Takes orders. Those that arrive together share one commit, so a rush is answered in time."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import replace

from engine.errors import Refusal
from engine.settings import Settings
from engine.shop.admission import admit, check_request
from engine.shop.servers import Servers
from engine.storage.database import Database
from engine.storage.records import Order, Player, Ticket

_Waiting = list[tuple[Order, asyncio.Future[Ticket]]]


def _in_turns(batch: _Waiting) -> _Waiting:
    """Everyone's first order before anyone's second, so a queue that fills shuts out the fewest players."""
    seen: Counter[Player] = Counter()
    turns: defaultdict[int, _Waiting] = defaultdict(list)
    for order, ticket in batch:
        seen[order.player] += 1
        turns[seen[order.player]].append((order, ticket))
    return [waiting for turn in turns.values() for waiting in turn]


class Intake:
    def __init__(self, database: Database, settings: Settings, servers: Servers) -> None:
        self._database = database
        self._settings = settings
        self._servers = servers
        self._waiting: defaultdict[int, _Waiting] = defaultdict(list)
        self._clerk: asyncio.Task[None] | None = None
        self.placed = asyncio.Event()  # Wakes the queue.

    async def place(self, order: Order) -> Ticket:
        """Returns once the commission is committed. A refusal costs nothing."""
        order = replace(order, request=check_request(order.request))
        ticket: asyncio.Future[Ticket] = asyncio.get_running_loop().create_future()
        self._waiting[order.player.server].append((order, ticket))
        if self._clerk is None or self._clerk.done():
            self._clerk = asyncio.create_task(self._commit_all())
        return await asyncio.shield(ticket)

    async def _commit_all(self) -> None:
        while self._waiting:
            server = next(iter(self._waiting))
            await self._commit(server, _in_turns(self._waiting.pop(server)))
            self.placed.set()

    async def _commit(self, server: int, batch: _Waiting) -> None:
        try:
            async with self._database.write(server) as connection:
                catalog = await self._servers.catalog_in(connection, server)
                outcomes = await admit(connection, self._settings, catalog, [order for order, _ in batch])
        except Exception as error:
            for _, ticket in batch:
                ticket.set_exception(error)
            return
        for (_, ticket), outcome in zip(batch, outcomes, strict=True):
            if isinstance(outcome, Refusal):
                ticket.set_exception(outcome)
            else:
                ticket.set_result(outcome)
