"""Small steps that many tests take."""

import asyncio
import inspect
import os
import sys
from pathlib import Path

import sqlalchemy as sa

from engine.agent.tools import ItemTools
from engine.items.item import Item
from engine.items.loading import load_catalog
from engine.storage.records import Order, Player
from engine.storage.tables import characters, commissions, items, ledger

MERCHANT = str(Path(sys.executable).with_name("merchant"))
SERVER = 1_100_000_000_000_000_001
ALICE, BOB, GM = (Player(SERVER, user) for user in ("1", "2", "3"))


def clean_environment(**settings):
    """This process's environment with only the given Merchant settings, named as in `Settings`."""
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith("MERCHANT_") and k != "DISCORD_TOKEN"
    }
    return inherited | {f"MERCHANT_{name.upper()}": str(value) for name, value in settings.items() if value}


async def eventually(condition, seconds=30):
    """Waits for a condition. The limit only ends a hang."""
    async with asyncio.timeout(seconds):
        while True:
            result = condition()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.02)


def make_item(prototype="sword", budget=200, name="Rainsong", description="It hums."):
    design = ItemTools(load_catalog(), budget).fit(prototype, {"spd": 1})
    return Item(**design.model_dump(), name=name, description=description)


async def make_offer(shop, player=ALICE, budget=200, **item):
    """An offer made without the agent, for tests of the shop alone."""
    run = (await shop.intake.place(Order(player, "something", budget))).commission
    await shop.runs.offer(run, make_item(budget=budget, **item))
    await shop.runs.finish(run)
    return await shop.commissions.get(run.id)


async def make_owned(shop, player=ALICE, **item):
    return await shop.offers.buy(player, (await make_offer(shop, player, **item)).id)


async def commission(app, request, budget=300, player=ALICE, **order):
    """Runs an order through the queue to its end."""
    ticket = await app.shop.intake.place(Order(player, request, budget, **order))
    async with asyncio.timeout(60):
        return [change async for change in app.queue.watch(ticket.commission.id, until_finished=True)][-1]


async def gold_of(shop, player=ALICE):
    return (await shop.characters.get(player)).gold


async def rows(shop, table):
    async with shop.database.read() as connection:
        return (await connection.execute(sa.select(table))).all()


async def check_books(shop):
    """Purses equal their ledgers, none is negative, and each item has one owner and one charge."""
    entries, owners = await rows(shop, ledger), {row.id: row for row in await rows(shop, characters)}
    for owner in owners.values():
        assert owner.gold == sum(entry.amount for entry in entries if entry.character_id == owner.id) >= 0
    for item in await rows(shop, items):
        assert owners[item.character_id].server == item.server
    for bought in (row for row in await rows(shop, commissions) if row.state == "bought"):
        assert [e.amount for e in entries if e.reason == "bought" and bought.id in e.note] == [-bought.paid]
