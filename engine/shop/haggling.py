"""Haggling. The engine rolls a d20 and sets the discount; the merchant only voices it."""

import random
import secrets
from typing import NamedTuple

import sqlalchemy as sa

from engine.data_files import texts
from engine.errors import Refusal
from engine.shop.characters import allowance_of
from engine.shop.offers import check_fresh, find_offer, settle
from engine.shop.servers import percent_of, rules_of
from engine.storage.database import Connection, Database
from engine.storage.records import Offer, Player, Standing, today
from engine.storage.tables import allowances

_DIE, _HIGHEST_FAILURE = 20, 5


class Haggle(NamedTuple):
    offer: Offer
    roll: int
    discount: int
    line: str


async def _roll(connection: Connection, player: Player) -> int:
    """A roll stands until the player has bought something and the day has turned.

    So neither ordering again, nor waiting, nor buying a trifle gives a fresh one.
    """
    last = (await connection.execute(sa.select(allowances).where(allowance_of(player)))).one()
    if last.roll and not (last.roll_used and last.rolled_on < today()):
        return int(last.roll)
    roll = secrets.randbelow(_DIE) + 1
    fresh = allowances.update().where(allowance_of(player))
    await connection.execute(fresh.values(roll=roll, rolled_on=today(), roll_used=False))
    return roll


class Haggling:
    def __init__(self, database: Database, offer_seconds: float) -> None:
        self._database, self._offer_seconds = database, offer_seconds
        self._lines = texts("persona")

    async def haggle(self, player: Player, offer_id: str) -> Haggle:
        async with self._database.write(player.server) as connection:
            offer = await find_offer(connection, player.server, offer_id, player.user)
            check_fresh(offer, self._offer_seconds)
            limit = (await rules_of(connection, player.server)).haggle_percent
            if not limit or offer.loot:
                raise Refusal("My prices here are fixed.")
            if offer.roll is not None:
                raise Refusal("We have haggled over this one already.")
            roll = await _roll(connection, player)
            discount = limit * max(roll - _HIGHEST_FAILURE, 0) // (_DIE - _HIGHEST_FAILURE)
            price = percent_of(offer.price, 100 - discount)
            await settle(connection, offer.id, Standing.OFFERED, roll=roll, discount=discount, price=price)
            haggled = await find_offer(connection, player.server, offer.id)
        outcome = "lost" if price == offer.price else "best" if roll == _DIE else "won"
        line = random.choice(self._lines[f"haggle_{outcome}"]).replace("{price}", f"{price:,}")
        return Haggle(haggled, roll, discount, line)
