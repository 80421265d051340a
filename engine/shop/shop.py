"""The one shop that every front door calls."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from engine.settings import Settings
from engine.shop.characters import Characters
from engine.shop.commissions import Commissions
from engine.shop.intake import Intake
from engine.shop.inventories import Inventories
from engine.shop.memory import Memory
from engine.shop.offers import Offers
from engine.shop.purses import Purses
from engine.shop.servers import Servers
from engine.storage.database import Database, open_database
from engine.storage.outbox import Outbox


class Shop:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.database = database
        self.servers = Servers(database, settings.catalog)
        self.characters = Characters(database)
        self.purses = Purses(database)
        self.inventories = Inventories(database)
        self.memory = Memory(database)
        self.intake = Intake(database, settings, self.servers)
        self.commissions = Commissions(database)
        self.offers = Offers(database, settings.offer_seconds)
        self.outbox = Outbox(database)


@asynccontextmanager
async def open_shop(settings: Settings) -> AsyncIterator[Shop]:
    async with open_database(settings) as database:
        yield Shop(database, settings)
