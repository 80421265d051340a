"""Settling an offer. Gold leaves a purse here, in one transaction with the item."""

import time

import sqlalchemy as sa

from engine.errors import Refusal
from engine.shop.characters import active_character
from engine.shop.inventories import add_item, label
from engine.shop.purses import move
from engine.shop.servers import rules_of
from engine.storage.database import Connection, Database
from engine.storage.outbox import owe
from engine.storage.records import UNSETTLED, Offer, Player, Standing
from engine.storage.tables import belongs_to, characters, offers
from engine.text import one_line

_OFFERS = sa.select(offers, characters.c.name.label("character")).join(characters).order_by(offers.c.made_at)
_ALREADY = {
    Standing.OFFERED: "That offer is not waiting for approval.",
    Standing.AWAITING: "That purchase is waiting for a game master.",
    Standing.REWORKED: "That offer went back to the forge.",
    Standing.BOUGHT: "That one is bought already.",
    Standing.DECLINED: "That offer was declined.",
    Standing.REJECTED: "A game master turned that one down.",
    Standing.EXPIRED: "That offer has expired. Place a new /commission.",
}


async def find_offer(connection: Connection, server: int, offer_id: str, user: str | None = None) -> Offer:
    """With a `user`, only their own."""
    query = _OFFERS.where(offers.c.id == one_line(offer_id).lower(), offers.c.server == server)
    if (row := (await connection.execute(query)).first()) is None:
        raise Refusal("That offer is no longer in my book.")
    if user is not None and row.player != user:
        raise Refusal("That offer was made to someone else. Place your own with /commission.")
    return Offer.model_validate(row)


def _expect(offer: Offer, *states: Standing) -> None:
    if offer.state not in states:
        raise Refusal(_ALREADY[offer.state])


def check_fresh(offer: Offer, offer_seconds: float) -> None:
    _expect(offer, Standing.OFFERED)
    if time.time() > offer.made_at + offer_seconds:
        raise Refusal(_ALREADY[Standing.EXPIRED])


async def settle(
    connection: Connection, offer_id: str, state: Standing, note: str = "", **more: object
) -> None:
    changed = {"state": state, "note": note, "changed_at": time.time(), **more}
    await connection.execute(offers.update().where(offers.c.id == offer_id).values(changed))
    await owe(connection, offer_id)


async def accept(connection: Connection, offer: Offer, approver_id: int | None = None) -> None:
    """Buys an offer, or sends it for approval where the server asks for that."""
    item, rules = offer.item, await rules_of(connection, offer.server)
    if approver_id is None and rules.approval_tier is not None and item.tier >= rules.approval_tier:
        await settle(connection, offer.id, Standing.AWAITING)
        return
    if item.price > rules.max_budget or (rules.max_tier is not None and item.tier > rules.max_tier):
        raise Refusal("The rules have changed since I made that offer, and I may no longer sell it.")
    paid = item.price if rules.purses else 0
    note = label(offer.id, item) + ("" if rules.purses else f", owes {item.price:,} gold")
    key = f"buy:{offer.id}:{offer.made_at}"
    buyer = await move(connection, offer.character_id, -paid, "bought", note, other_id=approver_id, key=key)
    # Scripts look for a bought item under its offer's id.
    await add_item(connection, offer.id, item, buyer, paid, painting_id=offer.id)
    await settle(connection, offer.id, Standing.BOUGHT, paid=paid, item_id=offer.id)


class Offers:
    """Each verb refuses an offer that is someone else's, from another server, or already settled."""

    def __init__(self, database: Database, offer_seconds: float) -> None:
        self._database, self._offer_seconds = database, offer_seconds

    async def _select(self, *conditions: sa.ColumnElement[bool]) -> list[Offer]:
        return [Offer.model_validate(row) for row in await self._database.rows(_OFFERS.where(*conditions))]

    async def get(self, offer_id: str) -> Offer | None:
        return next(iter(await self._select(offers.c.id == offer_id)), None)

    async def made_to(self, player: Player) -> list[Offer]:
        return await self._select(offers.c.state.in_(UNSETTLED), belongs_to(player, offers))

    async def awaiting_approval(self, server: int) -> list[Offer]:
        return await self._select(offers.c.state == Standing.AWAITING, offers.c.server == server)

    async def fresh(self, player: Player, offer_id: str) -> Offer:
        async with self._database.read() as connection:
            offer = await find_offer(connection, player.server, offer_id, player.user)
        check_fresh(offer, self._offer_seconds)
        return offer

    async def buy(self, player: Player, offer_id: str) -> Offer:
        async with self._database.write(player.server) as connection:
            offer = await find_offer(connection, player.server, offer_id, player.user)
            check_fresh(offer, self._offer_seconds)
            await accept(connection, offer)
            return await find_offer(connection, player.server, offer_id)

    async def decline(self, player: Player, offer_id: str) -> None:
        async with self._database.write(player.server) as connection:
            offer = await find_offer(connection, player.server, offer_id, player.user)
            _expect(offer, *UNSETTLED)
            await settle(connection, offer.id, Standing.DECLINED)

    async def judge(self, game_master: Player, offer_id: str, *, approve: bool) -> None:
        async with self._database.write(game_master.server) as connection:
            offer = await find_offer(connection, game_master.server, offer_id)
            _expect(offer, Standing.AWAITING)
            if approve:
                await accept(connection, offer, (await active_character(connection, game_master)).id)
            else:
                await settle(connection, offer.id, Standing.REJECTED)
