"""Copying a whole shop, for a backup or a move to PostgreSQL."""

import tempfile
from pathlib import Path

import sqlalchemy as sa

from engine.errors import SetupError
from engine.settings import Settings
from engine.storage.database import SHOP_FILE, Connection, Database, open_database
from engine.storage.tables import characters, metadata, servers, workers

_SEQUENCES = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))


async def copy_shop(source: Database, target: Database) -> dict[str, int]:
    """Copies one consistent snapshot into an empty shop, all or nothing. Returns rows by table."""
    copied = {}
    async with source.read() as reading, target.write() as writing:
        if source.is_sqlite:
            await reading.exec_driver_sql("BEGIN")
        else:
            await reading.execution_options(isolation_level="REPEATABLE READ")
        for connection in (reading, writing):
            if connection.dialect.name == "postgresql":  # Each side idles while the other works.
                await connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        for table in (characters, servers):
            if await writing.scalar(sa.select(sa.func.count()).select_from(table)):
                raise SetupError("The target database already holds a shop. Nothing was copied.")
        for table in metadata.sorted_tables:
            if table is workers:
                continue
            copied[table.name] = 0
            async for rows in (await reading.stream(sa.select(table))).mappings().partitions(500):
                await writing.execute(table.insert(), [dict(row) for row in rows])
                copied[table.name] += len(rows)
            if (serial := table.autoincrement_column) is not None:
                await _carry_on_numbering(reading, writing, serial)
    return copied


async def _carry_on_numbering(reading: Connection, writing: Connection, serial: sa.Column[int]) -> None:
    """The ids of erased rows stay used: the ledger and the log channel still refer to them."""
    name = serial.table.name
    sequence = sa.func.pg_get_serial_sequence(name, serial.name)
    if reading.dialect.name == "sqlite":
        issued = sa.select(_SEQUENCES.c.seq).where(_SEQUENCES.c.name == name)
    else:
        issued = sa.select(sa.func.pg_sequence_last_value(sequence))
    last = max(await reading.scalar(issued) or 0, await writing.scalar(sa.func.max(serial)) or 0)
    if writing.dialect.name == "sqlite":
        await writing.execute(_SEQUENCES.delete().where(_SEQUENCES.c.name == name))
        await writing.execute(_SEQUENCES.insert().values(name=name, seq=last))
    elif last:
        await writing.execute(sa.select(sa.func.setval(sequence, last)))


async def back_up(settings: Settings, path: Path) -> dict[str, int]:
    """Writes the shop, from either database, as one SQLite file that appears only when it is whole."""
    if path.exists():
        raise SetupError(f"{path} exists already. Choose another name for the backup.")
    if not settings.database_url:
        _require_sqlite_shop(settings)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        spare = settings.model_copy(update={"home": Path(scratch), "database_url": None})
        async with open_database(settings) as source, open_database(spare) as target:
            copied = await copy_shop(source, target)
        (spare.home / SHOP_FILE).chmod(0o600)
        (spare.home / SHOP_FILE).rename(path)
    return copied


async def move_to_postgres(settings: Settings) -> dict[str, int]:
    if not settings.database_url:
        raise SetupError("Set MERCHANT_DATABASE_URL to the PostgreSQL database that should receive the shop.")
    _require_sqlite_shop(settings)
    local = settings.model_copy(update={"database_url": None})
    async with open_database(local) as source, open_database(settings) as target:
        return await copy_shop(source, target)


def _require_sqlite_shop(settings: Settings) -> None:
    if not (settings.home / SHOP_FILE).exists():
        raise SetupError(f"There is no {SHOP_FILE} in {settings.home} (MERCHANT_HOME).")
