"""One row for each item."""

import csv
import io

from engine.items.rulesets import RULESETS
from engine.storage.records import OwnedItem

_STATS = list(dict.fromkeys(stat for ruleset in RULESETS.values() for stat in ruleset.STATS))
_HEADER = ["id", "character", "player", "name", "prototype", "rarity", "price", "paid"]
_HEADER += [*_STATS, *(f"{stat}_bonus" for stat in _STATS), "description"]


def as_csv(owned: list[OwnedItem]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, _HEADER, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for entry in owned:
        bonuses = {f"{stat}_bonus": points for stat, points in entry.item.bonuses.items()}
        row = dict(entry) | dict(entry.item) | entry.item.stats | bonuses
        writer.writerow({k: f"'{v}" if isinstance(v, str) and v[:1] in "=+-@" else v for k, v in row.items()})
    return text.getvalue().encode("utf-8-sig")  # Spreadsheets need the mark.
