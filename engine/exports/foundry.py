"""An item of Foundry VTT's dnd5e system."""

import html

from engine.items.rulesets import RULESETS, sheet_of
from engine.storage.records import OwnedItem

_RARITIES = ("common", "uncommon", "rare", "veryRare", "legendary", "artifact")


def foundry_item(owned: OwnedItem) -> object:
    item = owned.item
    # Foundry turns [[...]] into dice rolls and @Name[...] into links, even from HTML entities.
    lore = html.escape(item.description).replace("[", "(").replace("]", ")")
    numbers = html.escape(f"{item.prototype}: {sheet_of(item).totals}")
    return {
        "name": item.name.replace("<", "‹").replace(">", "›"),
        "type": "weapon" if RULESETS[item.ruleset].CATEGORIES[item.category].wielded else "equipment",
        "system": {
            "description": {"value": f"<p>{lore}</p><p>{numbers}</p>"},
            "price": {"value": item.price, "denomination": "gp"},
            "rarity": _RARITIES[min(item.tier, len(_RARITIES) - 1)],
            "type": {"value": "", "baseItem": ""},
        },
    }
