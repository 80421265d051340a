"""A shop that the first release left in the middle of trade."""

import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

import engine.storage
from engine.app import Role
from engine.settings import Settings
from engine.shop.shop import open_shop
from tests.support.crash import KILLED, Machines
from tests.support.crash_programs import upgrade_and_die
from tests.support.helpers import ALICE, BOB, GM, SERVER, check_books, ended, gold_of

BOUGHT, STANDING, AWAITING = "ad45j5j", "2nnuk3d", "j9zcfft"
REWORK, TALK, AT_ONCE = "dt8hm58", "hkjaxwc", "qq3gydp"


def write_old_shop(path):
    """Its clock is moved to the present, so that nothing has expired."""
    script = Path(__file__).with_name("format_0001_in_trade.sql").read_text(encoding="utf-8")
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(script)
        [[late]] = connection.execute("SELECT ? - MAX(changed_at) FROM commissions", [time.time()])
        times = ", ".join(f"{name}_at = {name}_at + {late}" for name in ("created", "answered", "changed"))
        connection.execute(f"UPDATE commissions SET {times}")


def copy_to_postgres(path, url):
    source = sa.create_engine(sa.URL.create("sqlite", database=str(path)), poolclass=sa.NullPool)
    target = sa.create_engine(re.sub("^postgresql", "postgresql+psycopg", url), poolclass=sa.NullPool)
    with source.connect() as reading, target.begin() as writing:
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", str(Path(engine.storage.__file__).with_name("migrations")))
        command.upgrade(config, "0001")
        old = sa.MetaData()
        old.reflect(reading, only=lambda name, _: name != "alembic_version")
        for table in old.sorted_tables:
            if found := [dict(row) for row in reading.execute(table.select()).mappings()]:
                writing.execute(table.insert(), found)
        for name in ("characters", "ledger", "messages"):
            writing.exec_driver_sql(
                f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), MAX(id)) FROM {name}"
            )


@pytest.fixture
def settings(tmp_path, database_url):
    write_old_shop(tmp_path / "home" / "shop.db")
    if database_url:
        copy_to_postgres(tmp_path / "home" / "shop.db", database_url)
    return Settings(home=tmp_path / "home", database_url=database_url)


async def test_trade_carries_on(start_app):
    shop = (await start_app(Role.WORKER)).shop
    assert (await ended(shop, REWORK)).item.prototype == "dagger"
    assert (await ended(shop, TALK)).state == "answered"
    assert (await ended(shop, AT_ONCE)).state == "bought"
    await shop.offers.judge(GM, AWAITING, approve=True)
    await shop.offers.buy(ALICE, STANDING)
    await shop.offers.judge(GM, STANDING, approve=True)
    owned = {owned.id: owned for owned in await shop.inventories.everything(SERVER)}
    assert {key: item.player for key, item in owned.items()} == {
        BOUGHT: ALICE.user,
        STANDING: ALICE.user,
        AWAITING: BOB.user,
        AT_ONCE: GM.user,
    }
    paintings = [await shop.inventories.painting(owned[key].painting_id) for key in (BOUGHT, STANDING)]
    assert paintings == [b"png", b"unsold png"]
    assert [await gold_of(shop, player) for player in (ALICE, BOB)] == [500, 700]
    assert [(await shop.outbox.get(key)).channel_id for key in (STANDING, REWORK, TALK)] == [77] * 3
    await check_books(shop)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_copy_is_taken_first_and_only_once(settings):
    for _ in range(2):
        async with open_shop(settings):
            pass
    [copy] = (settings.home / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
        assert connection.execute("SELECT COUNT(*) FROM commissions").fetchall() == [(8,)]


@pytest.mark.slow
@pytest.mark.parametrize("statement", ["INSERT INTO deliveries", "UPDATE alembic_version"])
async def test_a_kill_in_mid_upgrade_loses_nothing(tmp_path, settings, database_url, model, statement):
    async with Machines(tmp_path, model, database_url) as machines:
        assert await machines.start(upgrade_and_die, statement).ended() == KILLED
    async with open_shop(settings) as shop:
        assert [offer.id for offer in await shop.offers.made_to(ALICE)] == [STANDING]
        assert {run.id for run in await shop.commissions.unfinished()} == {REWORK, TALK, AT_ONCE}
        await check_books(shop)
