"""An Avrae pack, which shows its text as Discord Markdown."""

import re

from engine.items.rulesets import sheet_of
from engine.storage.records import OwnedItem


def _plain(text: str) -> str:
    return re.sub(r"([\\*_~`|\[\]<>#@])", r"\\\1", text)


def pack_entry(owned: OwnedItem) -> object:
    item = owned.item
    meta = _plain(f"{item.rarity.capitalize()} {item.prototype}, {item.price} gp")
    return {"name": item.name, "meta": f"*{meta}*\n{sheet_of(item).totals}", "desc": _plain(item.description)}
