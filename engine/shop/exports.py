"""Items in the formats of other tools."""

import csv
import html
import io
import json
import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from engine.items.catalog import STATS
from engine.items.pricing import Item
from engine.shop.records import OwnedItem, item_json

Format = Literal["csv", "json", "avrae", "foundry"]

_FOUNDRY_RARITIES = ("common", "uncommon", "rare", "veryRare", "legendary", "artifact")
_CSV_HEADER = (
    *("id", "character", "player", "name", "prototype", "rarity", "price", "paid"),
    *STATS,
    *(f"{stat}_bonus" for stat in STATS),
    "description",
)


class Export(NamedTuple):
    filename: str
    content: bytes


def export(owned: list[OwnedItem], file_format: Format) -> Export:
    if file_format == "csv":
        return Export("items.csv", _csv(owned).encode("utf-8-sig"))  # Spreadsheets need the mark.
    writers: dict[Format, Callable[[OwnedItem], object]] = {
        "json": _json,
        "avrae": _avrae,
        "foundry": _foundry,
    }
    text = json.dumps([writers[file_format](entry) for entry in owned], indent=2, ensure_ascii=False) + "\n"
    return Export("items.json" if file_format == "json" else f"items-{file_format}.json", text.encode())


def _csv(owned: list[OwnedItem]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_CSV_HEADER)
    for entry in owned:
        item = entry.item
        row = (
            *(
                entry.id,
                entry.character,
                entry.player,
                item.name,
                item.prototype,
                item.rarity,
                item.price,
                entry.paid,
            ),
            *(item.stats[stat] for stat in STATS),
            *(item.bonuses[stat] for stat in STATS),
            item.description,
        )
        writer.writerow(f"'{cell}" if isinstance(cell, str) and cell[:1] in "=+-@" else cell for cell in row)
    return text.getvalue()


def _stat_line(item: Item) -> str:
    return ", ".join(f"{stat.upper()} {item.stats[stat]}" for stat in STATS)


def _json(entry: OwnedItem) -> object:
    return item_json(entry.id, entry.item) | {
        "character": entry.character,
        "player": entry.player,
        "paid": entry.paid,
    }


def _avrae(entry: OwnedItem) -> object:
    def plain(text: str) -> str:  # Avrae shows these as Discord Markdown.
        return re.sub(r"([\\*_~`|\[\]<>#@])", r"\\\1", text)

    item = entry.item
    meta = f"{item.rarity.capitalize()} {item.prototype}, {item.price} gp"
    return {
        "name": item.name,
        "meta": f"*{plain(meta)}*\n{_stat_line(item)}",
        "desc": plain(item.description),
    }


def _foundry(entry: OwnedItem) -> object:
    item = entry.item
    # Foundry turns [[...]] into dice rolls and @Name[...] into links, even from HTML entities.
    lore = html.escape(item.description).replace("[", "(").replace("]", ")")
    return {
        "name": item.name.replace("<", "‹").replace(">", "›"),
        "type": "weapon" if item.category == "weapon" else "equipment",
        "system": {
            "description": {
                "value": f"<p>{lore}</p><p>{html.escape(item.prototype)}: {_stat_line(item)}</p>"
            },
            "price": {"value": item.price, "denomination": "gp"},
            "rarity": _FOUNDRY_RARITIES[min(item.tier, len(_FOUNDRY_RARITIES) - 1)],
            "type": {"value": "", "baseItem": ""},
        },
    }
