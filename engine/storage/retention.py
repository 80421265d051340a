"""Deleting what the shop no longer needs, or may no longer keep."""

import time

import sqlalchemy as sa

from engine.storage import tables
from engine.storage.database import Database
from engine.storage.outbox import owe
from engine.storage.records import UNSETTLED, Player, Standing
from engine.storage.tables import belongs_to, catalogs, commissions, deliveries, offers, paintings

KEEP_SECONDS = 24 * 3600


def _orphans(table: sa.Table, *users: sa.ColumnElement[str]) -> sa.Delete:
    [key] = table.primary_key
    return table.delete().where(*(~sa.exists().where(user == key) for user in users))


_UNUSED_PAINTINGS = _orphans(paintings, commissions.c.id, offers.c.id, tables.items.c.painting_id)


async def prune(database: Database, offer_seconds: float, now: float | None = None) -> None:
    """Expires old offers and deletes settled business. Items and the ledger are never pruned."""
    now = now or time.time()
    old = now - KEEP_SECONDS
    # What the player has not been shown yet is kept a good deal longer.
    unseen = sa.select(deliveries.c.id).where(deliveries.c.due_at > now - 30 * KEEP_SECONDS)
    ended = (commissions.c.finished, commissions.c.answered_at < old, commissions.c.id.not_in(unseen))
    settled = (offers.c.state.not_in(UNSETTLED), offers.c.changed_at < old, offers.c.id.not_in(unseen))
    overdue = (offers.c.state == Standing.OFFERED, offers.c.made_at < now - offer_seconds)
    expiry = offers.update().where(*overdue).values(state=Standing.EXPIRED, note="", changed_at=time.time())
    async with database.write() as connection:
        for deletion in (
            commissions.delete().where(*ended),
            offers.delete().where(*settled),
            _orphans(deliveries, commissions.c.id, offers.c.id),
            _orphans(catalogs, commissions.c.catalog, tables.servers.c.catalog).where(
                catalogs.c.used_at < old
            ),
            _UNUSED_PAINTINGS,
        ):
            await connection.execute(deletion)
        await owe(connection, *await connection.scalars(expiry.returning(offers.c.id)))


async def erase(database: Database, player: Player) -> list[str]:
    """Deletes all that a player has on a server. Returns the ids of their commissions."""
    async with database.write(player.server) as connection:
        ids = list(
            await connection.scalars(sa.select(commissions.c.id).where(belongs_to(player, commissions)))
        )
        for table in (tables.messages, tables.characters):  # The rest cascades.
            await connection.execute(table.delete().where(belongs_to(player, table)))
        await connection.execute(_UNUSED_PAINTINGS)
        return ids
