"""Gold. Every change to a purse goes through `move`, with its ledger row."""

import time
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from engine.errors import Refusal
from engine.shop.characters import active_character, active_characters, named_character
from engine.shop.servers import rules_of
from engine.storage.database import Connection, Store
from engine.storage.records import MAX_GOLD, Character, Entry, Player
from engine.storage.tables import characters, ledger, servers
from engine.text import one_line, shorten


class Log(NamedTuple):
    server: int
    channel_id: int
    entries: list[Entry]


async def move(
    connection: Connection,
    character_id: int,
    amount: int,
    reason: str,
    note: str = "",
    *,
    other_id: int | None = None,
    key: str | None = None,
) -> Character:
    """Adds to a purse or takes from it. A refusal rolls back the caller's whole transaction.

    A `key` is honoured once, so a repeated command cannot pay twice.
    """
    if key and await connection.scalar(sa.select(ledger.c.id).where(ledger.c.key == key)):
        raise Refusal("That is already in my ledger.")
    this = characters.c.id == character_id
    balance = characters.c.gold + amount
    update = characters.update().where(this, balance.between(0, MAX_GOLD)).values(gold=balance)
    row = (await connection.execute(update.returning(characters))).first()
    if row is None:
        row = (await connection.execute(sa.select(characters).where(this))).one()
        if amount < 0:
            raise Refusal(f"That takes {-amount:,} gold, and {row.name} has {row.gold:,}.")
        raise Refusal(f"{row.name}'s purse cannot hold more than {MAX_GOLD:,} gold.")
    entry = {"amount": amount, "balance": row.gold, "reason": reason, "note": note, "other_id": other_id}
    await connection.execute(
        ledger.insert(),
        {"server": row.server, "character_id": row.id, "key": key, "at": time.time(), **entry},
    )
    return Character.model_validate(row)


def _entries() -> sa.Select[*tuple[object, ...]]:
    other = characters.alias("other")
    return (
        sa.select(
            ledger,
            characters.c.name.label("character"),
            characters.c.player,
            other.c.name.label("other"),
            other.c.player.label("other_player"),
        )
        .join_from(ledger, characters)
        .outerjoin(other, other.c.id == ledger.c.other_id)
    )


async def _check_amount(connection: Connection, server: int, amount: int) -> None:
    if not (await rules_of(connection, server)).purses:
        raise Refusal("I keep no purses on this server: its gold is counted elsewhere.")
    if not 1 <= amount <= MAX_GOLD:
        raise Refusal(f"Name a whole amount from 1 to {MAX_GOLD:,} gold.")


class Purses(Store):
    async def give(
        self, giver: Player, user: str, amount: int, *, character: str | None = None, key: str | None = None
    ) -> tuple[Character, Character]:
        async with self._database.write(giver.server) as connection:
            await _check_amount(connection, giver.server, amount)
            source = await active_character(connection, giver)
            target = await named_character(connection, Player(giver.server, user), character)
            if source.id == target.id:
                raise Refusal("That gold is in that very purse already.")
            return (
                await move(connection, source.id, -amount, "gave", other_id=target.id, key=key),
                await move(connection, target.id, amount, "received", other_id=source.id),
            )

    async def adjust(
        self,
        game_master: Player,
        users: Collection[str],
        amount: int,
        *,
        take: bool = False,
        or_all: bool = False,
        character: str | None = None,
        note: str = "",
        key: str | None = None,
    ) -> list[tuple[Character, int]]:
        """Grants gold to each user, all or none, or takes it. Returns each purse and what it moved by.

        Taking from a purse that is short is refused, or with `or_all` empties it.
        """
        server = game_master.server
        async with self._database.write(server) as connection:
            await _check_amount(connection, server, amount)
            actor = await active_character(connection, game_master)
            if character is None:
                targets = list((await active_characters(connection, server, users)).values())
            else:
                targets = [
                    await named_character(connection, Player(server, user), character) for user in users
                ]
            moved = []
            for target in targets:
                change = -min(amount, target.gold if or_all else amount) if take else amount
                purse = await move(
                    connection,
                    target.id,
                    change,
                    "taken" if take else "granted",
                    shorten(one_line(note), 100),
                    other_id=actor.id,
                    key=key and f"{key}:{target.id}",
                )
                moved.append((purse, change))
            return moved

    async def history(
        self,
        server: int,
        *,
        user: str | None = None,
        character_id: int | None = None,
        limit: int,
        skip: int = 0,
    ) -> list[Entry]:
        """Newest first."""
        query = _entries().where(ledger.c.server == server)
        if user is not None:
            query = query.where(characters.c.server == server, characters.c.player == user)
        if character_id is not None:
            query = query.where(ledger.c.character_id == character_id)
        found = await self._database.rows(query.order_by(ledger.c.id.desc()).limit(limit).offset(skip))
        return [Entry.model_validate(row) for row in found]

    async def unlogged(self, limit: int) -> list[Log]:
        """For each server with a log channel, the oldest entries that it has not been sent."""
        news = sa.exists().where(ledger.c.server == servers.c.server, ledger.c.id > servers.c.logged_to)
        logs = []
        async with self._database.read() as connection:
            for row in (await connection.execute(sa.select(servers).where(news))).all():
                query = _entries().where(ledger.c.server == row.server, ledger.c.id > row.logged_to)
                found = await connection.execute(query.order_by(ledger.c.id).limit(limit))
                if entries := [Entry.model_validate(entry) for entry in found]:
                    logs.append(Log(row.server, row.rules["log_channel"], entries))
        return logs

    async def mark_logged(self, log: Log) -> None:
        newest = log.entries[-1].id
        async with self._database.write(log.server) as connection:
            behind = servers.update().where(servers.c.server == log.server, servers.c.logged_to < newest)
            await connection.execute(behind.values(logged_to=newest))
