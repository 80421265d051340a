"""What a run may do to its commission. Every write names its attempt, and only the newest one counts."""

import time

import sqlalchemy as sa

from engine.errors import Refusal
from engine.items.item import Item
from engine.shop.admission import today
from engine.shop.characters import player_hash
from engine.shop.commissions import select
from engine.shop.memory import remember
from engine.shop.offers import accept
from engine.storage.database import Connection, Database, upsert
from engine.storage.records import OPEN, Commission, State
from engine.storage.tables import allowances, change, commissions, paintings


class Superseded(Exception):
    """The commission was given to another attempt, ended, or erased."""


def _this(run: Commission) -> sa.ColumnElement[bool]:
    return sa.and_(commissions.c.id == run.id, commissions.c.attempt == run.attempt)


_IS_OPEN = commissions.c.state.in_(OPEN)


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def _update(self, update: sa.Update) -> bool:
        async with self._database.write() as connection:
            return bool((await connection.execute(update)).rowcount)

    async def next_in_line(self) -> list[tuple[str, int]]:
        """Id and attempt of each player's oldest open commission, where the queue does not have it yet.

        Later ones join the back of the queue only when their turn comes, so players are served in rotation.
        """
        older = commissions.alias("older")
        has_older = sa.exists().where(
            older.c.state.in_(OPEN),
            older.c.server == commissions.c.server,
            older.c.player == commissions.c.player,
            older.c.created_at < commissions.c.created_at,
        )
        query = sa.select(commissions.c.id, commissions.c.attempt).where(
            commissions.c.finished == sa.false(),
            ~commissions.c.enqueued,
            commissions.c.worker.is_(None),
            ~has_older,
        )
        async with self._database.read() as connection:
            return [
                (row.id, row.attempt)
                for row in await connection.execute(query.order_by(commissions.c.created_at))
            ]

    async def mark_enqueued(self, attempts: list[tuple[str, int]]) -> None:
        these = sa.tuple_(commissions.c.id, commissions.c.attempt).in_(attempts)
        await self._update(commissions.update().where(these).values(enqueued=True))

    async def start(self, run: Commission, worker: str, note: str) -> None:
        if run.state in OPEN:
            update = change(
                _this(run), _IS_OPEN, state=State.RUNNING, note=note, worker=worker, started_at=time.time()
            )
        else:
            update = commissions.update().where(_this(run)).values(worker=worker)
        if not await self._update(update):
            raise Superseded

    async def report(self, run: Commission, note: str) -> None:
        if not await self._update(change(_this(run), _IS_OPEN, note=note)):
            raise Superseded

    async def offer(self, run: Commission, item: Item) -> None:
        """Makes the offer and remembers it, once however often it is called."""
        async with self._database.write(run.server) as connection:
            await _check_wanted(connection, run)
            if not await _conclude(connection, run, State.OFFERED, "", item=item.model_dump()):
                return
            await remember(connection, run.patron, run.request, f"{item.name}: {item.description}", item)
            if run.buy_at_once:
                [offer] = await select(connection, _this(run))
                try:
                    async with connection.begin_nested():
                        await accept(connection, offer)
                except Refusal as refusal:
                    await connection.execute(change(_this(run), note=str(refusal)))

    async def answer(self, run: Commission, reply: str) -> None:
        """Ends a commission with words alone."""
        async with self._database.write(run.server) as connection:
            await _check_wanted(connection, run)
            if await _conclude(connection, run, State.ANSWERED, reply):
                await remember(connection, run.patron, run.request, reply, None)
                await _undo_costs(connection, run)

    async def fail(self, run: Commission, reason: str) -> None:
        async with self._database.write(run.server) as connection:
            if await _conclude(connection, run, State.FAILED, reason):
                await _undo_costs(connection, run)

    async def add_painting(self, run: Commission, png: bytes) -> None:
        """Leaves the state alone, so a purchase made meanwhile stands."""
        async with self._database.write(run.server) as connection:
            if (await connection.execute(change(_this(run)))).rowcount:
                await connection.execute(upsert(connection, paintings, "png"), {"id": run.id, "png": png})

    async def finish(self, run: Commission) -> bool:
        return await self._update(commissions.update().where(_this(run), ~_IS_OPEN).values(finished=True))

    async def retry(self, run: Commission, *, crashed: bool) -> None:
        """Fences off this attempt and puts the commission back in line."""
        values = {
            "attempt": run.attempt + 1,
            "crashes": run.crashes + crashed,
            "enqueued": False,
            "worker": None,
        }
        if run.state in OPEN:
            await self._update(change(_this(run), _IS_OPEN, **values, state=State.QUEUED, note=""))
        else:
            await self._update(commissions.update().where(_this(run), ~commissions.c.finished).values(values))


async def _check_wanted(connection: Connection, run: Commission) -> None:
    """Stops a stale attempt, which would otherwise checkpoint its graph as done for the attempt after it."""
    if not await connection.scalar(sa.select(commissions.c.id).where(_this(run))):
        raise Superseded


async def _conclude(
    connection: Connection, run: Commission, state: State, note: str, **values: object
) -> bool:
    update = change(_this(run), _IS_OPEN, state=state, note=note, answered_at=time.time(), **values)
    return bool((await connection.execute(update)).rowcount)


async def _undo_costs(connection: Connection, run: Commission) -> None:
    """A commission that made nothing gives back its share of the daily limit, and the offer it reworked."""
    if run.budget is not None and run.created_at // 86_400 == today():
        theirs = (allowances.c.player_hash == player_hash(run.patron), allowances.c.used > 0)
        await connection.execute(allowances.update().where(*theirs).values(used=allowances.c.used - 1))
    if run.reworks:
        reworked = (commissions.c.id == run.reworks, commissions.c.state == State.REWORKED)
        await connection.execute(change(*reworked, state=State.OFFERED))
