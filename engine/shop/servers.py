"""What each server has chosen: its rules and its catalog."""

import asyncio
import time
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated, Self

import sqlalchemy as sa
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from engine.errors import Refusal, explain
from engine.items.catalog import Catalog
from engine.items.catalog_changes import changes
from engine.items.item import Item
from engine.items.loading import PRESETS, load_catalog, parse_catalog, preset_text
from engine.shop.rarity_rules import Threshold, rarities_of
from engine.storage.database import Connection, Database, upsert
from engine.storage.records import MAX_GOLD
from engine.storage.tables import catalogs, ledger, servers, shelf
from engine.text import one_line

_RARITY_RULES = ("max_tier", "approval_tier")
_PARSED_CATALOGS = 32


def percent_of(gold: int, percent: int) -> int:
    """Rounded up, so that no discount passes its percentage or makes a thing free."""
    return -(-gold * percent // 100)


class Rules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    starting_gold: int = Field(default=500, ge=0, le=MAX_GOLD)
    daily_gold: int = Field(default=0, ge=0, le=MAX_GOLD)
    price_percent: int = Field(default=100, ge=10, le=1000)
    haggle_percent: int = Field(default=0, ge=0, le=90)
    sell_percent: int = Field(default=50, ge=0, le=100)
    max_budget: int = Field(default=1_000_000, ge=1, le=MAX_GOLD)
    max_tier: int | None = Field(default=None, ge=0)
    approval_tier: int | None = Field(default=None, ge=0)
    thresholds: dict[str, Threshold] = {}  # What those two tiers meant when they were set.
    daily_limit: int = Field(default=0, ge=0, le=10_000)  # 0 is no limit.
    shelf_size: int = Field(default=6, ge=0, le=12)
    shelf_days: int = Field(default=3, ge=1, le=30)
    merchant_name: Annotated[str, AfterValidator(one_line), Field(max_length=40)] = ""
    persona: Annotated[str, AfterValidator(one_line), Field(max_length=400)] = ""
    buy_at_once: bool = False
    purses: bool = True
    gm_role: int | None = None
    log_channel: int | None = None
    approval_channel: int | None = None

    def price_of(self, list_price: int) -> int:
        return percent_of(list_price, self.price_percent)

    def under(self, catalog: Catalog) -> Self:
        """With its tiers counted in that catalog's rarities."""
        return self._among(rarities_of(catalog))

    def _among(self, rarities: Sequence[str]) -> Self:
        tiers = {}
        if cap := self.thresholds.get("max_tier"):
            tiers["max_tier"] = max(cap.among(rarities) - 1, 0)
        if approval := self.thresholds.get("approval_tier"):
            tiers["approval_tier"] = min(approval.among(rarities), len(rarities) - 1)
        return self.model_copy(update=tiers)

    def _place(self, item: Item, rarities: Sequence[str] | None) -> tuple[Self, int]:
        tier = rarities.index(item.rarity) if rarities and item.rarity in rarities else item.tier
        return self._among(rarities) if rarities else self, tier

    def allows(self, item: Item, rarities: Sequence[str] | None, price: int) -> bool:
        """Whether it may be sold. `rarities` are those of the catalog that made it."""
        rules, tier = self._place(item, rarities)
        return price <= self.max_budget and (rules.max_tier is None or tier <= rules.max_tier)

    def needs_approval(self, item: Item, rarities: Sequence[str] | None) -> bool:
        rules, tier = self._place(item, rarities)
        return rules.approval_tier is not None and tier >= rules.approval_tier

    def anchored(self, names: Collection[str], catalog: Catalog) -> Self:
        """With those of the named rules that are tiers tied to that catalog's rarities."""
        rarities = rarities_of(catalog)
        thresholds = {name: old for name, old in self.thresholds.items() if name not in names}
        for name in _RARITY_RULES:
            if name in names and (tier := getattr(self, name)) is not None:
                guarded = min(tier, len(rarities) - 1) + (name == "max_tier")
                thresholds[name] = Threshold(tier=guarded, rarities=rarities)
        return self.model_copy(update={"thresholds": thresholds})


async def rules_of(connection: Connection, server: int) -> Rules:
    stored = await connection.scalar(sa.select(servers.c.rules).where(servers.c.server == server))
    return Rules.model_validate(stored or {})


async def store_catalog(connection: Connection, catalog: Catalog) -> None:
    row = {"digest": catalog.digest, "source": catalog.source, "used_at": time.time()}
    await connection.execute(upsert(connection, catalogs, "used_at"), row)


async def update_server(connection: Connection, server: int, **row: object) -> None:
    await connection.execute(upsert(connection, servers, *row), {"server": server, "rules": {}, **row})


class Servers:
    """Parsing a catalog takes a while, so it is done in a thread and never within a transaction."""

    def __init__(self, database: Database, catalog_path: Path) -> None:
        self._database = database
        self._catalog_path = catalog_path
        self._operator_catalog = load_catalog(catalog_path)
        self._parsed: dict[str, Catalog] = {}
        self._parsing = asyncio.Lock()

    async def rules(self, server: int) -> Rules:
        async with self._database.read() as connection:
            rules = await rules_of(connection, server)
        return rules.under(await self.catalog(server)) if rules.thresholds else rules

    async def change_rules(self, server: int, **changed: object) -> Rules:
        catalog = await self.catalog(server)
        async with self._database.write(server) as connection:
            old = await rules_of(connection, server)
            try:
                rules = Rules.model_validate(old.model_dump() | changed).anchored(changed, catalog)
            except ValidationError as error:
                raise Refusal(f"Nothing was changed. {explain(error)}.") from error
            row: dict[str, object] = {"rules": rules.model_dump(exclude_defaults=True)}
            if rules.log_channel != old.log_channel:
                newest = sa.select(sa.func.coalesce(sa.func.max(ledger.c.id), 0)).where(
                    ledger.c.server == server
                )
                row["logged_to"] = await connection.scalar(newest) if rules.log_channel else None
            await update_server(connection, server, **row)
        return rules.under(catalog)

    async def anchor_old_rules(self) -> None:
        """The first release stored bare tiers. They are taken to mean what they mean today."""
        for row in await self._database.rows(sa.select(servers.c.server, servers.c.rules)):
            bare = {name: row.rules[name] for name in _RARITY_RULES if name in row.rules}
            if bare and "thresholds" not in row.rules:
                await self.change_rules(row.server, **bare)

    async def is_set_up(self, server: int) -> bool:
        return await self.has_own_catalog(server) or await self.rules(server) != Rules()

    async def _own_digest(self, server: int) -> str | None:
        found = await self._database.rows(sa.select(servers.c.catalog).where(servers.c.server == server))
        return found[0].catalog if found else None

    async def has_own_catalog(self, server: int) -> bool:
        return await self._own_digest(server) is not None

    async def catalog(self, server: int) -> Catalog:
        digest = await self._own_digest(server)
        return await self.snapshot(digest) if digest else self._operator_catalog

    async def snapshot(self, digest: str) -> Catalog:
        """The catalog as it was when a commission was placed."""
        if digest == self._operator_catalog.digest:
            return self._operator_catalog
        if digest not in self._parsed:
            async with self._parsing:
                if digest not in self._parsed:
                    stored = sa.select(catalogs.c.source).where(catalogs.c.digest == digest)
                    [row] = await self._database.rows(stored)
                    self._parsed[digest] = await asyncio.to_thread(parse_catalog, row.source.encode())
        return self._keep(self._parsed.pop(digest))

    def _keep(self, catalog: Catalog) -> Catalog:
        """Forgets the one that has gone unused for longest."""
        self._parsed[catalog.digest] = catalog
        if len(self._parsed) > _PARSED_CATALOGS:
            del self._parsed[next(iter(self._parsed))]
        return catalog

    async def preset(self, server: int) -> str | None:
        source = (await self.catalog(server)).source
        return next((name for name in PRESETS if preset_text(name) == source), None)

    async def set_preset(self, server: int, name: str) -> list[str]:
        return await self.set_catalog(server, preset_text(name).encode())

    async def set_catalog(self, server: int, content: bytes | None) -> list[str]:
        """Gives one server its own catalog, or with None the operator's again. Says what changed."""
        own = None if content is None else self._keep(await asyncio.to_thread(parse_catalog, content))
        old, new = await self.catalog(server), own or self._operator_catalog
        async with self._database.write(server) as connection:
            if own:
                await store_catalog(connection, own)
            await update_server(connection, server, catalog=own and own.digest)
            if old.digest != new.digest:
                await connection.execute(shelf.delete().where(shelf.c.server == server, ~shelf.c.pinned))
        return await asyncio.to_thread(changes, old, new) + await self._rule_changes(server, old, new)

    async def reload_operator_catalog(self, server: int) -> list[str]:
        """Reads the operator's file again and tells a server what changed. A bad file changes nothing."""
        new = await asyncio.to_thread(load_catalog, self._catalog_path)
        old, self._operator_catalog = self._operator_catalog, new
        theirs = [] if await self.has_own_catalog(server) else await self._rule_changes(server, old, new)
        return await asyncio.to_thread(changes, old, new) + theirs

    async def _rule_changes(self, server: int, old: Catalog, new: Catalog) -> list[str]:
        if rarities_of(old) == rarities_of(new):
            return []
        rules, lines = await self.rules(server), []
        for rule, line in (
            ("approval_tier", "approval is {} needed from {}"),
            ("max_tier", "the highest rarity for sale is {} {}"),
        ):
            if rule in rules.thresholds:
                was, now = (rarities_of(each)[getattr(rules.under(each), rule)] for each in (old, new))
                lines.append(line.format("still" if was == now else "now", now))
        return lines
