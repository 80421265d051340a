import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from engine.errors import SetupError
from engine.settings import Settings
from engine.shop.orders import Order
from engine.shop.shop import open_shop
from engine.storage import retention, tables
from engine.storage.backup import back_up, move_to_postgres
from tests.support.helpers import (
    ALICE,
    BOB,
    GM,
    SERVER,
    check_books,
    commission,
    eventually,
    gold_of,
    make_offer,
    make_owned,
    rows,
    threads,
)
from tests.support.postgres import scratch_database


async def test_the_migrations_build_the_tables_that_the_code_expects(shop):
    async with shop.database.read() as connection:
        assert (
            await connection.run_sync(
                lambda c: compare_metadata(MigrationContext.configure(c), tables.metadata)
            )
            == []
        )


async def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    async with open_shop(Settings(home=tmp_path)) as shop:
        await make_owned(shop)
    with closing(sqlite3.connect(tmp_path / "shop.db", isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = (tmp_path / "shop.db").read_bytes()
    with pytest.raises(SetupError, match="newer Merchant"):
        async with open_shop(Settings(home=tmp_path)):
            pass
    assert (tmp_path / "shop.db").read_bytes() == before


async def test_a_shop_stored_in_format_0001_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as connection:
        connection.executescript(Path(__file__).with_name("format_0001.sql").read_text(encoding="utf-8"))
    async with open_shop(Settings(home=tmp_path)) as shop:
        await check_books(shop)
        [owned] = await shop.inventories.everything(SERVER)
        assert (owned.item.name, owned.player, await gold_of(shop)) == ("Rainsong", ALICE.user, 300)
        assert (await shop.servers.rules(SERVER)).sell_percent == 75
        assert len(await shop.memory.window(ALICE)) == 2
        [waiting] = await shop.commissions.unfinished()
        assert "sword" in (await shop.servers.snapshot(waiting.catalog)).prototypes


async def test_a_backup_taken_during_trade_restores(shop, settings, tmp_path):
    item = await make_owned(shop)

    async def trade():
        while not backup.done():
            await shop.purses.give(ALICE, BOB.user, 1)
            await shop.purses.give(BOB, ALICE.user, 1)

    backup = asyncio.create_task(back_up(settings, tmp_path / "copy.db"))
    await asyncio.gather(backup, trade())
    (tmp_path / "restored").mkdir()
    shutil.copy(tmp_path / "copy.db", tmp_path / "restored" / "shop.db")
    async with open_shop(Settings(home=tmp_path / "restored")) as restored:
        await check_books(restored)
        assert await gold_of(restored) + await gold_of(restored, BOB) == 800
        assert (await restored.inventories.get(SERVER, item.id)).item == item.item
    with pytest.raises(SetupError, match="exists already"):
        await back_up(settings, tmp_path / "copy.db")


async def test_a_sqlite_shop_moves_to_postgres_once(tmp_path):
    async with open_shop(Settings(home=tmp_path)) as old:
        item, offer = await make_owned(old), await make_offer(old, BOB)
        await old.commissions.add_painting(await old.commissions.get(item.id), b"\x89PNG\x00")
    with scratch_database() as url:
        settings = Settings(home=tmp_path, database_url=url)
        assert (await move_to_postgres(settings))["items"] == 1
        async with open_shop(settings) as new:
            await new.offers.buy(BOB, offer.id)
            await make_owned(new, GM)
            assert await new.inventories.painting(item.id) == b"\x89PNG\x00"
            await check_books(new)
        with pytest.raises(SetupError, match="already holds"):
            await move_to_postgres(settings)


async def test_pruning_keeps_items_and_approvals_and_drops_traffic(shop):
    bought, ignored = await make_owned(shop), await make_offer(shop)
    for run in (bought, ignored):
        await shop.commissions.add_painting(await shop.commissions.get(run.id), b"png")
    await shop.servers.change_rules(SERVER, approval_tier=0)
    awaiting = await make_owned(shop)
    await retention.prune(shop.database, 86_400)
    assert len(await rows(shop, tables.commissions)) == 3
    for _ in range(2):
        await retention.prune(shop.database, 86_400, time.time() + 3 * 86_400)
    assert [row.id for row in await rows(shop, tables.offers)] == [awaiting.id]
    assert await rows(shop, tables.commissions) == []
    assert [row.id for row in await rows(shop, tables.paintings)] == [bought.id]
    await check_books(shop)


async def test_erasure_leaves_no_trace_and_other_ledgers_whole(app, model):
    shop, leaver = app.shop, ALICE._replace(user="424242424242")
    await shop.characters.rename(leaver, "Zebulon")
    gift = await shop.offers.buy(leaver, (await commission(app, "a sword of quince", 200, leaver)).id)
    await shop.commissions.add_painting(await shop.commissions.get(gift.id), b"png")
    await shop.inventories.give(leaver, BOB.user, gift.id)
    await shop.purses.give(leaver, BOB.user, 50)
    model.open.clear()
    order = (await shop.intake.place(Order(leaver, "a bow of quince", 200))).commission
    running = asyncio.create_task(app.runner.run(order.id))
    await eventually(lambda: len(model.requests) == 2)

    await app.erase(leaver)
    assert not await threads(app)
    model.open.set()
    await running
    assert not await threads(app)
    stored = str([await rows(shop, table) for table in tables.metadata.sorted_tables])
    assert not any(trace in stored for trace in (leaver.user, "Zebulon", "quince"))
    assert await gold_of(shop, BOB) == 550 and await shop.inventories.painting(gift.id)
    await check_books(shop)
