"""Settling an offer. Gold leaves a purse here, in one transaction with the item."""

import time

from engine.errors import Refusal
from engine.shop.characters import active_character
from engine.shop.commissions import EXPIRED, expect, find_offer
from engine.shop.inventories import add_item, label
from engine.shop.purses import move
from engine.shop.servers import Rules, rules_of
from engine.storage.database import Connection, Database
from engine.storage.records import Commission, Player, State
from engine.storage.tables import change, commissions


def check_fresh(offer: Commission, offer_seconds: float) -> None:
    expect(offer, State.OFFERED)
    if time.time() > (offer.answered_at or 0) + offer_seconds:
        raise Refusal(EXPIRED)


async def accept(connection: Connection, offer: Commission) -> None:
    """Buys an offer, or sends it for approval where the server asks for that."""
    assert offer.item
    rules = await rules_of(connection, offer.server)
    if rules.approval_tier is not None and offer.item.tier >= rules.approval_tier:
        await _settle(connection, offer, State.AWAITING)
    else:
        await _purchase(connection, offer, rules)


async def _purchase(
    connection: Connection, offer: Commission, rules: Rules, approver_id: int | None = None
) -> None:
    item = offer.item
    assert item
    if item.price > rules.max_budget or (rules.max_tier is not None and item.tier > rules.max_tier):
        raise Refusal("The rules have changed since I made that offer, and I may no longer sell it.")
    paid = item.price if rules.purses else 0
    note = label(offer.id, item) + ("" if rules.purses else f", owes {item.price:,} gold")
    key = f"buy:{offer.id}:{offer.created_at}"
    buyer = await move(connection, offer.character_id, -paid, "bought", note, other_id=approver_id, key=key)
    await add_item(connection, offer.id, item, buyer, paid)
    await _settle(connection, offer, State.BOUGHT, paid=paid)


async def _settle(connection: Connection, offer: Commission, state: State, paid: int | None = None) -> None:
    await connection.execute(change(commissions.c.id == offer.id, state=state, paid=paid, note=""))


class Offers:
    """Each verb refuses an offer that is someone else's, from another server, or already settled."""

    def __init__(self, database: Database, offer_seconds: float) -> None:
        self._database = database
        self._offer_seconds = offer_seconds

    async def get(self, player: Player, offer_id: str) -> Commission:
        async with self._database.read() as connection:
            offer = await find_offer(connection, player.server, offer_id, player.user)
        check_fresh(offer, self._offer_seconds)
        return offer

    async def buy(self, player: Player, offer_id: str) -> Commission:
        async with self._database.write(player.server) as connection:
            offer = await find_offer(connection, player.server, offer_id, player.user)
            check_fresh(offer, self._offer_seconds)
            await accept(connection, offer)
            return await find_offer(connection, player.server, offer_id, None)

    async def decline(self, player: Player, offer_id: str) -> None:
        async with self._database.write(player.server) as connection:
            offer = await find_offer(connection, player.server, offer_id, player.user)
            expect(offer, State.OFFERED, State.AWAITING)
            await _settle(connection, offer, State.DECLINED)

    async def judge(self, game_master: Player, offer_id: str, *, approve: bool) -> Commission:
        async with self._database.write(game_master.server) as connection:
            offer = await find_offer(connection, game_master.server, offer_id, None)
            expect(offer, State.AWAITING)
            if approve:
                approver = await active_character(connection, game_master)
                await _purchase(connection, offer, await rules_of(connection, offer.server), approver.id)
            else:
                await _settle(connection, offer, State.REJECTED)
            return await find_offer(connection, offer.server, offer_id, None)
