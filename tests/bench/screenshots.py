"""Plays an evening as two players and a game master, on the configured model, and photographs every reply.

    uv run --group screenshots python -m tests.bench.screenshots FOLDER

Needs `chromium` on PATH. The pictures are simcord's rendering of Discord, at desktop and phone width.
"""

import asyncio
import functools
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.async_api import BrowserType

from data import FOLDER
from engine.app import Role, open_app
from engine.settings import load_settings
from engine.shop.inventories import add_item
from tests.support.helpers import check_books, make_item
from tests.support.table import open_table, text_of

WIDTHS = {"desktop": 760, "phone": 380}


async def evening(table, shoot):
    alice, bob, gm = table.alice, table.bob, table.gm

    async def command(label, member, name, /, **options):
        result = await table.slash(member, name, **options)
        await table.idle()
        message = result.response or result.followups[-1]
        await shoot(label, member, message)
        return message

    await command("help", alice, "help")
    await command("catalog", alice, "catalog")
    await table.slash(alice, "character rename", name="Sigrun")
    await command("inventory-0", alice, "inventory")
    await command("error", alice, "commission", request="a breastplate", budget=90)
    await command("grant", gm, "gm grant", amount=900, player=alice, reason="the barrow job")

    async with table.paused_deliveries():
        queued = await table.slash(
            alice, "commission", request="a frost axe for a northern raider", budget=320
        )
        await shoot("queue", alice, queued.response)
    await table.idle()
    await shoot("offer", alice, queued.response)
    modal = await table.press(alice, queued.response, "Rework")
    reworked = (await alice.submit_modal(modal, {"change": "lighter"})).response
    await table.idle()
    await shoot("reworked", alice, queued.response)
    await table.press(alice, reworked, "Buy")
    await shoot("receipt", alice, reworked)
    shield = await table.own(alice, "now a shield to match", 150)
    boots = await table.own(alice, "something for my poor feet", 70)
    await command("inventory-3", alice, "inventory")
    await command("item", alice, "item", item=shield)
    await command("not-sold", bob, "commission", request="two healing potions", budget=100)
    await command("talk", alice, "talk", message="What have I bought from you so far?")
    await command("give", alice, "give", player=bob, item=boots)
    sale = await command("sell", alice, "sell", item=shield)
    await table.press(alice, sale, "Sell")
    await shoot("sold", alice, sale)
    await command("purse", alice, "purse")

    await command("settings", gm, "gm settings", approval_from="epic")
    awaiting = await table.offer(bob, "FLAMING SWORD!!!", 400)
    await table.press(bob, awaiting, "Buy")
    await shoot("approval", gm, awaiting)
    await table.press(gm, awaiting, "Approve")
    await command("ledger", gm, "gm ledger")
    await command("status", gm, "gm status")
    await check_books(table.shop)

    hoarder = await table.shop.characters.get(table.player(gm))
    kinds = list((await table.shop.servers.catalog(hoarder.server)).prototypes)
    async with table.shop.database.write() as connection:
        for number in range(500):
            item = make_item(kinds[number % 12], 160 + number % 9 * 20, name=f"Hoard piece {number}")
            await add_item(connection, f"h{number:06}", item, hoarder, 0)
    await command("inventory-500", gm, "inventory")
    await command(
        "reload", gm, "reload-prototypes", file=("s.toml", (FOLDER / "catalogs/scifi.toml").read_bytes())
    )
    await command("erase", bob, "erase")


async def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    BrowserType.launch = functools.partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with tempfile.TemporaryDirectory() as home:
        settings = load_settings().model_copy(update={"home": Path(home), "database_url": None})
        async with open_app(settings, Role.WORKER) as app, open_table(app) as table:
            await app.warm_up()

            async def shoot(label, viewer, message):
                print(f"--- {label}\n{text_of(message)}")
                async with table.env.preview(table.market, viewers=[viewer]) as preview:
                    for device, width in WIDTHS.items():
                        path = folder / f"{label}-{device}.png"
                        await preview.screenshot(
                            path, target=message, viewport=(width, 1000), allow_incomplete=True
                        )

            await evening(table, shoot)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
