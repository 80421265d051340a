"""Reads a catalog from TOML, under the ruleset that it names."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from data import FOLDER
from engine.errors import CatalogError, explain
from engine.items.catalog import Catalog, lower
from engine.items.rulesets import DEFAULT_RULESET, RULESETS
from engine.text import shorten

DEFAULT_CATALOG = FOLDER / "catalogs" / "fantasy.toml"
MAX_CATALOG_BYTES = 65_536


def check_catalog_size(size: int) -> None:
    if size > MAX_CATALOG_BYTES:
        raise CatalogError(f"The catalog is larger than the limit of {MAX_CATALOG_BYTES // 1024} KB.")


def parse_catalog(content: bytes) -> Catalog:
    check_catalog_size(len(content))
    try:
        source = content.decode("utf-8-sig")
        tables = _lower_keys(tomllib.loads(source))
        if not (ruleset := RULESETS.get(lower(str(tables.pop("ruleset", DEFAULT_RULESET))))):
            raise CatalogError(f"The catalog's ruleset must be one of: {', '.join(RULESETS)}.")
        catalog = ruleset.model_validate(tables)
    except UnicodeDecodeError as error:
        raise CatalogError("The catalog is not UTF-8 text. Save it as UTF-8.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CatalogError(f"The catalog is not valid TOML: {error}.") from error
    except ValidationError as error:
        raise CatalogError(f"The catalog has a bad entry. {explain(error)}.") from error
    catalog._source = source
    return catalog


def load_catalog(path: Path = DEFAULT_CATALOG) -> Catalog:
    try:
        with path.open("rb") as file:
            return parse_catalog(file.read(MAX_CATALOG_BYTES + 1))
    except OSError as error:
        raise CatalogError(f"Cannot read {path.name} (MERCHANT_CATALOG): {error.strerror}.") from error


def _lower_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_lower_keys(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    return _merge([{lower(key): _lower_keys(entry)} for key, entry in value.items()])


def _merge(tables: list[dict[str, Any]]) -> dict[str, Any]:
    """[Prototypes.axe] and [prototypes.bow] are two tables to TOML, and one to a person."""
    merged: dict[str, Any] = {}
    for key, entry in (pair for table in tables for pair in table.items()):
        if key not in merged:
            merged[key] = entry
        elif (
            isinstance(entry, dict)
            and isinstance(merged[key], dict)
            and not entry.keys() & merged[key].keys()
        ):
            merged[key] |= entry
        else:
            raise CatalogError(f'The catalog has "{shorten(key, 40)}" twice, in different letter case.')
    return merged
