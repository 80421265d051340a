"""Decides which of one server's orders become commissions, inside one transaction."""

import secrets
import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from engine.errors import Refusal
from engine.intent.reading import read_request
from engine.items.catalog import Catalog
from engine.settings import Settings
from engine.shop.characters import active_characters, player_hash
from engine.shop.commissions import find_offer
from engine.shop.offers import check_fresh
from engine.shop.servers import Rules, rules_of, store_catalog
from engine.storage.database import Connection, upsert
from engine.storage.records import OPEN, Character, Commission, Order, Player, State, Ticket
from engine.storage.tables import allowances, change, characters, commissions, items
from engine.text import one_line

MAX_REQUEST = 300
ID_PATTERN = "[a-z0-9]{7}"
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # Without those that are misread as each other.


def today() -> int:
    return int(time.time() // 86_400)


def check_request(request: str) -> str:
    if len(request) > MAX_REQUEST:
        raise Refusal(
            f"Spare me the saga, friend: {MAX_REQUEST} characters at most. That was {len(request):,}."
        )
    if not (request := one_line(request)):
        raise Refusal("You have not said a word. Tell me what you want.")
    return request


@dataclass
class _Books:
    """What the checks need, read once and kept current as orders are admitted."""

    settings: Settings
    rules: Rules
    catalog: Catalog
    waiting: Counter[Player]
    used_today: Counter[str]

    def check(self, order: Order, character: Character) -> None:
        if order.budget is not None:
            self._check_budget(order.request, order.budget, character)
            if 0 < self.rules.daily_limit <= self.used_today[player_hash(order.player)]:
                raise Refusal(
                    f"My forge takes {self.rules.daily_limit} a day from each customer. "
                    "Come back after midnight UTC."
                )
        if order.worker:
            return
        if self.waiting[order.player] >= self.settings.open_per_player:
            raise Refusal(
                f"I have {self.waiting[order.player]} of your orders on the bench already. One moment!"
            )
        if self.waiting.total() >= self.settings.queue_limit:
            raise Refusal(
                f"The queue is full, with {self.settings.queue_limit} orders waiting. Come back shortly."
            )

    def _check_budget(self, request: str, budget: int, character: Character) -> None:
        if budget <= 0:
            raise Refusal("I do not work for nothing. Name a budget above zero.")
        if budget > self.rules.max_budget:
            raise Refusal(f"I take no budget above {self.rules.max_budget:,} gold.")
        if self.rules.purses and budget > character.gold:
            raise Refusal(f"A budget of {budget:,} gold? {character.name}'s purse holds {character.gold:,}.")
        # Reading the request is the dearest check, and a budget that buys anything needs none.
        if any(budget < prototype.base_price for prototype in self.catalog.prototypes.values()):
            self.catalog.check_affordable(read_request(self.catalog, request).named, budget)

    def count(self, order: Order) -> int:
        """Counts an order in and returns its place. Players are served in turn, one order each."""
        self.waiting[order.player] += 1
        self.used_today[player_hash(order.player)] += order.budget is not None
        return sum(min(count, self.waiting[order.player]) for count in self.waiting.values())


async def admit(
    connection: Connection, settings: Settings, catalog: Catalog, orders: list[Order]
) -> list[Ticket | Refusal]:
    active = await active_characters(
        connection, orders[0].player.server, {order.player.user for order in orders}
    )
    books = await _read_books(connection, settings, catalog, orders)
    outcomes: list[Ticket | Refusal] = []
    rows: list[dict[str, Any]] = []
    now = 0.0
    for order, commission_id in zip(orders, await _free_ids(connection, len(orders)), strict=True):
        character = active[order.player.user]
        try:
            if order.reworks:
                character = await _owner_of_offer(connection, settings, order.player, order.reworks)
            books.check(order, character)
        except Refusal as refusal:
            outcomes.append(refusal)
            continue
        if order.reworks:
            await connection.execute(change(commissions.c.id == order.reworks, state=State.REWORKED, note=""))
        now = max(time.time(), now + 1e-6)  # Distinct times keep the orders in order.
        rows.append(_new_row(commission_id, order, character, books, now))
        outcomes.append(Ticket(Commission(**rows[-1], character=character.name), books.count(order)))
    if rows:
        await store_catalog(connection, catalog)
        await connection.execute(commissions.insert(), rows)
        used = [
            {"player_hash": key, "day": today(), "used": count} for key, count in books.used_today.items()
        ]
        await connection.execute(upsert(connection, allowances, "day", "used"), used)
    return outcomes


async def _read_books(
    connection: Connection, settings: Settings, catalog: Catalog, orders: list[Order]
) -> _Books:
    open_by_player = (
        sa.select(commissions.c.server, commissions.c.player, sa.func.count())
        .where(commissions.c.state.in_(OPEN))
        .group_by(commissions.c.server, commissions.c.player)
    )
    used_today = sa.select(allowances.c.player_hash, allowances.c.used).where(
        allowances.c.player_hash.in_({player_hash(order.player) for order in orders}),
        allowances.c.day == today(),
    )
    return _Books(
        settings,
        await rules_of(connection, orders[0].player.server),
        catalog,
        Counter(
            {Player(server, user): count for server, user, count in await connection.execute(open_by_player)}
        ),
        Counter({row.player_hash: row.used for row in await connection.execute(used_today)}),
    )


async def _owner_of_offer(
    connection: Connection, settings: Settings, player: Player, offer_id: str
) -> Character:
    offer = await find_offer(connection, player.server, offer_id, player.user)
    check_fresh(offer, settings.offer_hours * 3600)
    found = await connection.execute(sa.select(characters).where(characters.c.id == offer.character_id))
    return Character.model_validate(found.one())


async def _free_ids(connection: Connection, count: int) -> set[str]:
    free: set[str] = set()
    while len(free) < count:
        drawn = {"".join(secrets.SystemRandom().choices(_ID_LETTERS, k=7)) for _ in range(count - len(free))}
        taken = sa.union(
            *(sa.select(table.c.id).where(table.c.id.in_(drawn)) for table in (items, commissions))
        )
        free |= drawn - set(await connection.scalars(taken))
    return free


def _new_row(
    commission_id: str, order: Order, character: Character, books: _Books, now: float
) -> dict[str, Any]:
    return {
        "id": commission_id,
        "server": character.server,
        "player": character.player,
        "character_id": character.id,
        "request": order.request,
        "budget": order.budget,
        "buy_at_once": order.buy_at_once or books.rules.buy_at_once,
        "reworks": order.reworks,
        "catalog": books.catalog.digest,
        "state": State.QUEUED,
        "note": "",
        "created_at": now,
        "changed_at": now,
        "attempt": 1,
        "enqueued": False,
        "crashes": 0,
        "worker": order.worker,
        "finished": False,
        "channel_id": order.channel_id,
        "revision": 0,
        "stale": False,
    }
