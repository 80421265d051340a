"""Owned items: finding them, and every way that one changes hands after its purchase."""

import time
from dataclasses import dataclass
from typing import Literal, NamedTuple

import sqlalchemy as sa

from engine.errors import Refusal
from engine.items.item import Item
from engine.shop.characters import active_character, named_character
from engine.shop.purses import move
from engine.shop.servers import Rules, rules_of
from engine.storage.database import Connection, Store
from engine.storage.records import Character, OwnedItem, Player
from engine.storage.tables import characters, items, paintings
from engine.text import fold, one_line

Sort = Literal["newest", "name", "price", "rarity"]
_ORDER: dict[Sort, tuple[sa.ColumnElement[object], ...]] = {
    "newest": (items.c.acquired_at.desc(),),
    "name": (items.c.name_key,),
    "price": (items.c.price.desc(),),
    "rarity": (items.c.tier.desc(), items.c.price.desc()),
}
_OWNED = sa.select(items, characters.c.name.label("character"), characters.c.player).join(characters)


@dataclass(frozen=True)
class Browse:
    kind: str = ""  # A prototype or a category.
    rarity: str = ""
    sort: Sort = "newest"


class Page(NamedTuple):
    items: list[OwnedItem]
    total: int
    number: int  # From 0.


class Sale(NamedTuple):
    """`gold` went into the purse, or is owed to the character where the server keeps no purses."""

    owned: OwnedItem
    gold: int
    character: Character


def label(item_id: str, item: Item) -> str:
    return f"{item.name} ({item_id})"


async def add_item(
    connection: Connection,
    item_id: str,
    item: Item,
    owner: Character,
    paid: int,
    painting_id: str | None = None,
) -> None:
    row = {
        "id": item_id,
        "server": owner.server,
        "character_id": owner.id,
        "item": item,
        "painting_id": painting_id,
    }
    sortable = item.model_dump(include={"prototype", "category", "rarity", "tier", "price"})
    await connection.execute(
        items.insert(),
        {**row, **sortable, "name_key": fold(item.name), "paid": paid, "acquired_at": time.time()},
    )


async def _find(connection: Connection, server: int, item_id: str, user: str | None = None) -> OwnedItem:
    query = _OWNED.where(items.c.id == one_line(item_id).lower(), items.c.server == server)
    row = (await connection.execute(query)).first()
    if row is None:
        raise Refusal("I know no item with that id. Pick one from the list, or look in /inventory.")
    if user is not None and row.player != user:
        raise Refusal("That item belongs to someone else.")
    return OwnedItem.model_validate(row)


def _sale_price(owned: OwnedItem, rules: Rules) -> int:
    # With purses on, only gold that left a purse can come back into one.
    return (owned.paid if rules.purses else owned.item.price) * rules.sell_percent // 100


async def _take_back(
    connection: Connection, owned: OwnedItem, gold: int, reason: str, actor_id: int | None = None
) -> Sale:
    server = await connection.scalar(items.delete().where(items.c.id == owned.id).returning(items.c.server))
    paid = gold if (await rules_of(connection, server)).purses else 0
    note = label(owned.id, owned.item) + (f", is owed {gold:,} gold" if gold != paid else "")
    return Sale(
        owned, gold, await move(connection, owned.character_id, paid, reason, note, other_id=actor_id)
    )


class Inventories(Store):
    async def get(self, server: int, item_id: str) -> OwnedItem:
        async with self._database.read() as connection:
            return await _find(connection, server, item_id)

    async def page(self, owner: Character, browse: Browse, number: int, size: int) -> Page:
        """A number past either end gives the nearest page."""
        wanted = [items.c.character_id == owner.id]
        if browse.kind:
            wanted.append(sa.or_(items.c.prototype == browse.kind, items.c.category == browse.kind))
        if browse.rarity:
            wanted.append(items.c.rarity == browse.rarity)
        async with self._database.read() as connection:
            total = (await connection.execute(sa.select(sa.func.count()).where(*wanted))).scalar_one()
            number = max(0, min(number, (total - 1) // size))
            query = _OWNED.where(*wanted).order_by(*_ORDER[browse.sort], items.c.id)
            found = await connection.execute(query.limit(size).offset(number * size))
            return Page([OwnedItem.model_validate(row) for row in found], total, number)

    async def labels(self, owner: Character) -> set[str]:
        """Every prototype, category and rarity among a character's items."""
        query = sa.select(*items.c["prototype", "category", "rarity"]).where(items.c.character_id == owner.id)
        return {word for row in await self._database.rows(query.distinct()) for word in row}

    async def everything(
        self, server: int, *, user: str | None = None, character_id: int | None = None
    ) -> list[OwnedItem]:
        query = self._owned_by(server, user)
        if character_id is not None:
            query = query.where(characters.c.id == character_id)
        found = await self._database.rows(query.order_by(characters.c.id, items.c.acquired_at))
        return [OwnedItem.model_validate(row) for row in found]

    async def search(self, player: Player, text: str, limit: int) -> list[OwnedItem]:
        """A player's items by part of a name or the start of an id, the active character's first."""
        key = fold(one_line(text))
        query = self._owned_by(player.server, player.user).where(
            items.c.name_key.contains(key, autoescape=True) | items.c.id.startswith(key, autoescape=True)
        )
        query = query.order_by(characters.c.active.desc(), items.c.acquired_at.desc()).limit(limit)
        return [OwnedItem.model_validate(row) for row in await self._database.rows(query)]

    @staticmethod
    def _owned_by(server: int, user: str | None) -> sa.Select[*tuple[object, ...]]:
        query = _OWNED.where(characters.c.server == server)
        return query if user is None else query.where(characters.c.player == user)

    async def painting(self, painting_id: str | None) -> bytes | None:
        found = await self._database.rows(sa.select(paintings.c.png).where(paintings.c.id == painting_id))
        return found[0].png if found else None

    async def appraise(self, player: Player, item_id: str) -> tuple[OwnedItem, int]:
        async with self._database.read() as connection:
            owned = await _find(connection, player.server, item_id, player.user)
            return owned, _sale_price(owned, await rules_of(connection, player.server))

    async def sell(self, player: Player, item_id: str, appraised: int) -> Sale:
        """Sells only at the price that the player confirmed."""
        async with self._database.write(player.server) as connection:
            owned = await _find(connection, player.server, item_id, player.user)
            rules = await rules_of(connection, player.server)
            if _sale_price(owned, rules) != appraised:
                raise Refusal("My rates have changed since I named that price. Ask me again with /sell.")
            return await _take_back(connection, owned, appraised, "sold")

    async def revoke(self, game_master: Player, user: str, item_id: str, *, refund: bool) -> Sale:
        """Removes an item. A refund pays its present owner what was paid for it."""
        async with self._database.write(game_master.server) as connection:
            owned = await _find(connection, game_master.server, item_id, user)
            rules = await rules_of(connection, game_master.server)
            actor = await active_character(connection, game_master)
            gold = (owned.paid if rules.purses else owned.item.price) if refund else 0
            return await _take_back(connection, owned, gold, "refunded" if refund else "revoked", actor.id)

    async def give(
        self, giver: Player, user: str, item_id: str, *, character: str | None = None
    ) -> tuple[OwnedItem, Character]:
        """Returns the item as it was owned before, and its new owner."""
        async with self._database.write(giver.server) as connection:
            owned = await _find(connection, giver.server, item_id, giver.user)
            target = await named_character(connection, Player(giver.server, user), character)
            if target.id == owned.character_id:
                raise Refusal(f"{target.name} has that already.")
            await connection.execute(
                items.update()
                .where(items.c.id == owned.id)
                .values(character_id=target.id, acquired_at=time.time())
            )
            note = label(owned.id, owned.item)
            await move(connection, owned.character_id, 0, "gave", note, other_id=target.id)
            await move(connection, target.id, 0, "received", note, other_id=owned.character_id)
            return owned, target
