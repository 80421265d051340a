"""Where the graph's checkpoints are kept."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiosqlite
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from engine.errors import SetupError
from engine.settings import Settings
from engine.storage.database import storage_errors, use_wal

Checkpoints = BaseCheckpointSaver[Any]
_SETUP_LOCK = -2


@asynccontextmanager
async def open_checkpoints(settings: Settings) -> AsyncIterator[Checkpoints]:
    url = settings.database_url
    with storage_errors():
        async with _on_postgres(url.get_secret_value()) if url else _on_sqlite(settings) as checkpoints:
            yield checkpoints


@asynccontextmanager
async def _on_sqlite(settings: Settings) -> AsyncIterator[Checkpoints]:
    path = settings.home / "checkpoints.db"
    await asyncio.to_thread(use_wal, path)
    async with aiosqlite.connect(path, timeout=30) as connection:
        # A power cut may lose the last checkpoint, which only repeats a model call.
        await connection.executescript("PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON")
        saver = AsyncSqliteSaver(connection)
        await saver.setup()
        yield saver


@asynccontextmanager
async def _on_postgres(url: str) -> AsyncIterator[Checkpoints]:
    try:
        from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
        from psycopg import AsyncConnection
        from psycopg.rows import DictRow, dict_row
        from psycopg_pool import AsyncConnectionPool
    except ImportError as error:
        raise SetupError(
            "MERCHANT_DATABASE_URL needs the postgres extra: uv sync --extra postgres"
        ) from error

    options = {
        "autocommit": True,
        "row_factory": dict_row,
        "options": "-c idle_in_transaction_session_timeout=15s",
    }
    pool: AsyncConnectionPool[AsyncConnection[DictRow]] = AsyncConnectionPool(
        url, min_size=1, max_size=3, open=False, kwargs=options, check=AsyncConnectionPool.check_connection
    )
    async with pool:
        async with await AsyncConnection.connect(url, autocommit=True) as lock:
            # Polled, because a blocked query would deadlock with the saver's CREATE INDEX CONCURRENTLY.
            while not (await lock.execute(f"SELECT 1 WHERE pg_try_advisory_lock({_SETUP_LOCK})")).rowcount:
                await asyncio.sleep(0.1)
            saver = AsyncPostgresSaver(pool)
            await saver.setup()
        yield saver
