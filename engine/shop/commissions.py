"""Reading and changing a commission's row, and keeping track of the message that shows it."""

import asyncio
import time
from collections.abc import Collection, Mapping

import sqlalchemy as sa

from engine.errors import Refusal
from engine.storage.database import Connection, Database
from engine.storage.records import OPEN, Commission, Player, State
from engine.storage.tables import characters, commissions
from engine.text import one_line

_WITH_CHARACTER = sa.select(commissions, characters.c.name.label("character")).join(characters)
_MARK_SHOWN = (
    commissions.update()
    .where(commissions.c.id == sa.bindparam("shown"))
    .values(stale=commissions.c.revision > sa.bindparam("seen"))
)


async def select(
    connection: Connection, *conditions: sa.ColumnElement[bool], limit: int | None = None
) -> list[Commission]:
    """Oldest first."""
    query = _WITH_CHARACTER.where(*conditions).order_by(commissions.c.created_at).limit(limit)
    return [Commission.model_validate(row) for row in await connection.execute(query)]


async def find_offer(connection: Connection, server: int, commission_id: str, user: str | None) -> Commission:
    """With a `user`, only their own."""
    found = await select(
        connection, commissions.c.id == one_line(commission_id).lower(), commissions.c.server == server
    )
    if not found:
        raise Refusal("That offer is no longer in my book.")
    if user is not None and found[0].player != user:
        raise Refusal("That offer was made to someone else. Place your own with /commission.")
    return found[0]


def expect(commission: Commission, *states: State) -> None:
    if commission.state not in states:
        raise Refusal(_ALREADY.get(commission.state, "There is no offer to settle there."))


EXPIRED = "That offer has expired. Place a new /commission."
_ALREADY = {
    State.OFFERED: "That offer is not waiting for approval.",
    State.AWAITING: "That purchase is waiting for a game master.",
    State.REWORKED: "That offer went back to the forge.",
    State.BOUGHT: "That one is bought already.",
    State.DECLINED: "That offer was declined.",
    State.REJECTED: "A game master turned that one down.",
    State.EXPIRED: EXPIRED,
}


class Commissions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._marks: dict[str, Mapping[str, object]] = {}  # Not yet committed.
        self._marking = asyncio.Lock()

    async def _select(
        self, *conditions: sa.ColumnElement[bool], limit: int | None = None
    ) -> list[Commission]:
        async with self._database.read() as connection:
            return await select(connection, *conditions, limit=limit)

    async def get(self, commission_id: str) -> Commission | None:
        return next(iter(await self._select(commissions.c.id == commission_id)), None)

    async def offered_to(self, player: Player) -> list[Commission]:
        mine = (commissions.c.server == player.server, commissions.c.player == player.user)
        return await self._select(commissions.c.state.in_([State.OFFERED, State.AWAITING]), *mine)

    async def awaiting_approval(self, server: int) -> list[Commission]:
        return await self._select(commissions.c.state == State.AWAITING, commissions.c.server == server)

    async def unfinished(self) -> list[Commission]:
        return await self._select(commissions.c.finished == sa.false())

    async def stale(self, skip: Collection[str], limit: int, *, progress_age: float = 0) -> list[str]:
        """Ids of commissions whose message does not show their present state.

        An open one counts only when its state has stood for `progress_age` seconds.
        """
        query = sa.select(commissions.c.id).where(
            commissions.c.stale == sa.true(), commissions.c.id.not_in(skip)
        )
        if progress_age:
            query = query.where(
                commissions.c.state.not_in(OPEN) | (commissions.c.changed_at < time.time() - progress_age)
            )
        async with self._database.read() as connection:
            return list(await connection.scalars(query.order_by(commissions.c.changed_at).limit(limit)))

    async def mark_shown(self, shown: Commission, channel_id: int | None, message_id: int | None) -> None:
        """Records where a revision was shown. The row stays stale if it has changed since.

        Those that wait together share one commit, or a rush's marks would hold up the orders behind them.
        """
        mark = {"shown": shown.id, "seen": shown.revision, "channel_id": channel_id, "message_id": message_id}
        self._marks[shown.id] = mark
        async with self._marking:
            if shown.id not in self._marks:
                return
            async with self._database.write() as connection:
                written = dict(self._marks)
                await connection.execute(_MARK_SHOWN, list(written.values()))
            self._marks = {key: mark for key, mark in self._marks.items() if mark is not written.get(key)}
