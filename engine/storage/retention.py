"""Deleting what the shop no longer needs, or may no longer keep."""

import time

import sqlalchemy as sa

from engine.storage.database import Database
from engine.storage.records import Player, State
from engine.storage.tables import (
    belongs_to,
    catalogs,
    change,
    characters,
    commissions,
    items,
    messages,
    paintings,
    servers,
)

KEEP_SECONDS = 24 * 3600
_SETTLED = (
    State.BOUGHT,
    State.DECLINED,
    State.REJECTED,
    State.EXPIRED,
    State.REWORKED,
    State.ANSWERED,
    State.FAILED,
)


class Retention:
    def __init__(self, database: Database, offer_seconds: float) -> None:
        self._database = database
        self._offer_seconds = offer_seconds

    async def prune(self, now: float | None = None) -> None:
        """Expires old offers and deletes settled commissions. Items and the ledger are never pruned."""
        now = now or time.time()
        overdue = (
            commissions.c.state == State.OFFERED,
            commissions.c.answered_at < now - self._offer_seconds,
        )
        old = commissions.c.changed_at < now - KEEP_SECONDS
        # One that the player has not been shown yet is kept a good deal longer.
        seen = ~commissions.c.stale | (commissions.c.changed_at < now - 30 * KEEP_SECONDS)
        settled = (commissions.c.state.in_(_SETTLED), commissions.c.finished, old, seen)
        unbought = sa.select(commissions.c.id).where(
            *settled, ~sa.exists().where(items.c.id == commissions.c.id)
        )
        in_use = sa.union(
            sa.select(commissions.c.catalog),
            sa.select(servers.c.catalog).where(servers.c.catalog.is_not(None)),
        )
        async with self._database.write() as connection:
            await connection.execute(paintings.delete().where(paintings.c.id.in_(unbought)))
            await connection.execute(commissions.delete().where(*settled))
            await connection.execute(change(*overdue, state=State.EXPIRED, note=""))
            await connection.execute(
                catalogs.delete().where(
                    catalogs.c.used_at < now - KEEP_SECONDS, catalogs.c.digest.not_in(in_use)
                )
            )

    async def erase(self, player: Player) -> list[str]:
        """Deletes all that a player has on a server. Returns the ids of their commissions."""
        theirs = sa.select(characters.c.id).where(belongs_to(player))
        ordered = sa.select(commissions.c.id).where(commissions.c.character_id.in_(theirs))
        owned = sa.select(items.c.id).where(items.c.character_id.in_(theirs))
        # An item that they gave away keeps its painting.
        unbought = ordered.where(~sa.exists().where(items.c.id == commissions.c.id))
        async with self._database.write(player.server) as connection:
            ids = list(await connection.scalars(ordered))
            await connection.execute(paintings.delete().where(paintings.c.id.in_(sa.union(owned, unbought))))
            await connection.execute(messages.delete().where(belongs_to(player, messages)))
            await connection.execute(characters.delete().where(belongs_to(player)))  # The rest cascades.
            return ids
