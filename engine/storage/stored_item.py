"""An item's stored form: JSON with a version, so that old rows are never rewritten."""

from typing import Any

import sqlalchemy as sa

from engine.items.item import Item
from engine.storage.records import Lot

# Version 1 has no `version` key and names no ruleset. Item's defaults supply what it lacks.
VERSION = 2


class StoredItem(sa.TypeDecorator[Item]):
    impl = sa.JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: Item | None, dialect: sa.Dialect) -> Any:
        return value and {"version": VERSION, **value.model_dump()}

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Item | None:
        return value and Item.model_validate({key: value[key] for key in value if key != "version"})


class StoredLot(sa.TypeDecorator[Lot]):
    impl = sa.JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: Lot | None, dialect: sa.Dialect) -> Any:
        return value and {"version": VERSION, **value.model_dump(include=set(Lot.model_fields))}

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Lot | None:
        return value and Lot.model_validate(value)
