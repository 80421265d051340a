"""Which processes are alive, and how the queue is doing."""

import time
from typing import NamedTuple

import sqlalchemy as sa

from engine.storage.database import Connection, Database, upsert
from engine.storage.records import OPEN, State
from engine.storage.tables import commissions, workers

LEASE_SECONDS = 20


class Status(NamedTuple):
    queued: int
    running: int
    models: list[str]  # One line of health for each live worker.
    waits: list[float]  # Seconds, for this server's latest commissions.
    runs: list[float]
    failed: int


def _clock(connection: Connection) -> sa.ColumnElement[float]:
    """The database's own time, since the clocks of several machines may disagree."""
    if connection.dialect.name == "sqlite":
        return sa.literal(time.time())
    return sa.cast(sa.extract("epoch", sa.func.now()), sa.Double)


class Workers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def heartbeat(self, worker: str, model_health: str | None) -> None:
        async with self._database.write() as connection:
            beat = upsert(connection, workers, "seen_at", "model_health")
            await connection.execute(
                beat.values(id=worker, seen_at=_clock(connection), model_health=model_health)
            )

    async def leave(self, worker: str) -> None:
        async with self._database.write() as connection:
            long_gone = workers.c.seen_at < _clock(connection) - 3600
            await connection.execute(workers.delete().where((workers.c.id == worker) | long_gone))

    async def alive(self) -> dict[str, str | None]:
        async with self._database.read() as connection:
            recent = sa.select(workers).where(workers.c.seen_at > _clock(connection) - LEASE_SECONDS)
            return {row.id: row.model_health for row in await connection.execute(recent)}

    async def status(self, server: int) -> Status:
        depth = sa.select(commissions.c.state).where(commissions.c.state.in_(OPEN))
        latest = (
            sa.select(*commissions.c["state", "created_at", "started_at", "answered_at"])
            .where(commissions.c.server == server, commissions.c.answered_at.is_not(None))
            .order_by(commissions.c.answered_at.desc())
            .limit(50)
        )
        async with self._database.read() as connection:
            states = list(await connection.scalars(depth))
            rows = (await connection.execute(latest)).all()
        timed = [row for row in rows if row.started_at and row.state != State.FAILED]
        return Status(
            queued=states.count(State.QUEUED),
            running=states.count(State.RUNNING),
            models=[health for health in (await self.alive()).values() if health],
            waits=[row.started_at - row.created_at for row in timed],
            runs=[row.answered_at - row.started_at for row in timed],
            failed=sum(row.state == State.FAILED for row in rows),
        )
