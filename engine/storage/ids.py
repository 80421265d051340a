"""The short ids that players see. One id never means two things."""

import secrets

import sqlalchemy as sa

from engine.storage.database import Connection
from engine.storage.tables import commissions, items, offers, paintings, payments, shelf, trades

ID_PATTERN = "[a-z0-9]{7}"
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # Without those that are misread as each other.
_TABLES = (items, commissions, offers, paintings, payments, shelf, trades)


async def new_ids(connection: Connection, count: int) -> list[str]:
    drawn = {"".join(secrets.SystemRandom().choices(_LETTERS, k=7)) for _ in range(count)}
    taken = sa.union(*(sa.select(t.c.id).where(t.c.id.in_(drawn)) for t in _TABLES))
    free = drawn - set(await connection.scalars(taken))
    return list(free) if len(free) == count else await new_ids(connection, count)


async def new_id(connection: Connection) -> str:
    return (await new_ids(connection, 1))[0]
