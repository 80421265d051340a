"""What each server has chosen: its rules and its catalog."""

import time
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import sqlalchemy as sa
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from engine.errors import Refusal, explain
from engine.items.catalog import Catalog
from engine.items.changes import changes
from engine.items.loading import load_catalog, parse_catalog
from engine.storage.database import Connection, Database, upsert
from engine.storage.records import MAX_GOLD
from engine.storage.tables import catalogs, ledger, servers
from engine.text import one_line


class Rules(BaseModel):
    """Rarities are kept as tiers, so that they still mean something when a catalog renames them."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    starting_gold: int = Field(default=500, ge=0, le=MAX_GOLD)
    sell_percent: int = Field(default=50, ge=0, le=100)
    max_budget: int = Field(default=1_000_000, ge=1, le=MAX_GOLD)
    max_tier: int | None = Field(default=None, ge=0)
    approval_tier: int | None = Field(default=None, ge=0)
    daily_limit: int = Field(default=0, ge=0, le=10_000)  # 0 is no limit.
    merchant_name: Annotated[str, AfterValidator(one_line), Field(max_length=40)] = ""
    persona: Annotated[str, AfterValidator(one_line), Field(max_length=400)] = ""
    buy_at_once: bool = False
    purses: bool = True
    gm_role: int | None = None
    log_channel: int | None = None


async def rules_of(connection: Connection, server: int) -> Rules:
    stored = await connection.scalar(sa.select(servers.c.rules).where(servers.c.server == server))
    return Rules.model_validate(stored or {})


async def store_catalog(connection: Connection, catalog: Catalog) -> None:
    row = {"digest": catalog.digest, "source": catalog.source, "used_at": time.time()}
    await connection.execute(upsert(connection, catalogs, "used_at"), row)


class Servers:
    def __init__(self, database: Database, catalog_path: Path) -> None:
        self._database = database
        self._catalog_path = catalog_path
        self._operator_catalog = load_catalog(catalog_path)
        self._parse = lru_cache(maxsize=32)(parse_catalog)

    async def rules(self, server: int) -> Rules:
        async with self._database.read() as connection:
            return await rules_of(connection, server)

    async def change_rules(self, server: int, **changed: object) -> Rules:
        async with self._database.write(server) as connection:
            old = await rules_of(connection, server)
            try:
                rules = Rules.model_validate(old.model_dump() | changed)
            except ValidationError as error:
                raise Refusal(f"Nothing was changed. {explain(error)}.") from error
            row: dict[str, object] = {"rules": rules.model_dump(exclude_defaults=True)}
            if rules.log_channel != old.log_channel:
                newest = sa.select(sa.func.coalesce(sa.func.max(ledger.c.id), 0)).where(
                    ledger.c.server == server
                )
                row["logged_to"] = await connection.scalar(newest) if rules.log_channel else None
            await connection.execute(upsert(connection, servers, *row), {"server": server, **row})
            return rules

    async def catalog(self, server: int) -> Catalog:
        async with self._database.read() as connection:
            return await self.catalog_in(connection, server)

    async def catalog_in(self, connection: Connection, server: int) -> Catalog:
        own = sa.select(catalogs.c.source).join(servers).where(servers.c.server == server)
        source = await connection.scalar(own)
        return self._operator_catalog if source is None else self._parse(source.encode())

    async def snapshot(self, digest: str) -> Catalog:
        """The catalog as it was when a commission was placed."""
        async with self._database.read() as connection:
            found = await connection.execute(sa.select(catalogs.c.source).where(catalogs.c.digest == digest))
            return self._parse(found.scalar_one().encode())

    async def has_own_catalog(self, server: int) -> bool:
        return await self.catalog(server) is not self._operator_catalog

    def reload_operator_catalog(self) -> list[str]:
        """Reads the operator's file again and says what changed. A bad file changes nothing."""
        old, self._operator_catalog = self._operator_catalog, load_catalog(self._catalog_path)
        return changes(old, self._operator_catalog)

    async def set_catalog(self, server: int, content: bytes | None) -> list[str]:
        """Gives one server its own catalog, or with None the operator's again. Says what changed."""
        own = None if content is None else parse_catalog(content)
        new, notes = own or self._operator_catalog, []
        async with self._database.write(server) as connection:
            old = await self.catalog_in(connection, server)
            if own:
                await store_catalog(connection, own)
            rules = await rules_of(connection, server)
            if rules.approval_tier is not None and rules.approval_tier >= len(new.rarities):
                rules = rules.model_copy(update={"approval_tier": len(new.rarities) - 1})
                notes.append(f"approval is now needed from {new.rarities[-1].name}")
            row = {"rules": rules.model_dump(exclude_defaults=True), "catalog": own.digest if own else None}
            await connection.execute(upsert(connection, servers, *row), {"server": server, **row})
        return changes(old, new) + notes
