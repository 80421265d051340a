"""The formats. A new one is a file beside this, a name in `Format` and an entry in `_WRITERS`."""

import json
from collections.abc import Callable
from typing import Literal, NamedTuple

from engine.exports.avrae import pack_entry
from engine.exports.csv_table import as_csv
from engine.exports.foundry import foundry_item
from engine.exports.json_list import owned_json
from engine.storage.records import OwnedItem

Format = Literal["csv", "json", "avrae", "foundry"]
Writer = Callable[[list[OwnedItem]], bytes]


class Export(NamedTuple):
    filename: str
    content: bytes


def _list_of(entry: Callable[[OwnedItem], object]) -> Writer:
    return lambda owned: (json.dumps(list(map(entry, owned)), indent=2, ensure_ascii=False) + "\n").encode()


_WRITERS: dict[Format, tuple[str, Writer]] = {
    "csv": ("items.csv", as_csv),
    "json": ("items.json", _list_of(owned_json)),
    "avrae": ("items-avrae.json", _list_of(pack_entry)),
    "foundry": ("items-foundry.json", _list_of(foundry_item)),
}


def export(owned: list[OwnedItem], file_format: Format) -> Export:
    filename, write = _WRITERS[file_format]
    return Export(filename, write(owned))
