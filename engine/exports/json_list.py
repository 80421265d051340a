"""Every field of an item, as the terminal prints it too."""

from typing import Any

from engine.items.item import Item
from engine.storage.records import OwnedItem


def item_json(item_id: str, item: Item) -> dict[str, Any]:
    return {"id": item_id, "name": item.name, "description": item.description, **item.model_dump()}


def owned_json(owned: OwnedItem) -> object:
    return item_json(owned.id, owned.item) | owned.model_dump(include={"character", "player", "paid"})
