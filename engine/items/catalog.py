"""What a shop sells and what each point costs, read from TOML."""

import hashlib
import tomllib
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    ValidationError,
    field_validator,
    model_validator,
)

from data import FOLDER
from engine.errors import CatalogError, Refusal, explain
from engine.text import fold, one_line, shorten

DEFAULT_CATALOG = FOLDER / "catalogs" / "fantasy.toml"
MAX_CATALOG_BYTES = 65_536
MAX_PROTOTYPES = 40
MAX_PRICE = 1_000_000_000

Stat = Literal["atk", "spd", "def"]
Stats = dict[Stat, int]
STATS: tuple[Stat, ...] = ("atk", "spd", "def")
Category = Literal["weapon", "armour"]


def _lower(text: str) -> str:
    return one_line(text).lower()


def _spelling(name: str) -> str:
    """The same for "Laser Rifle", "laser_rifle" and "laser-rifle"."""
    return one_line(fold(name).replace("_", " ").replace("-", " "))


def _category(value: object) -> object:
    return _lower(value).replace("armor", "armour") if isinstance(value, str) else value


Word = Annotated[str, AfterValidator(_lower), Field(min_length=1, max_length=32)]
Line = Annotated[str, AfterValidator(one_line)]
BaseStat = Annotated[int, Field(ge=-10_000, le=10_000)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class StatRule(_Entry):
    cost: int = Field(ge=1, le=1_000)
    cap: int = Field(ge=0, le=100_000)
    words: list[Word] = Field(default=[], max_length=200)


class Rarity(_Entry):
    name: Word
    from_percent: int = Field(ge=0, le=1_000_000)
    colour: str = Field(pattern=r"^#[0-9a-fA-F]{6}$")


class Prototype(_Entry):
    category: Annotated[Category, BeforeValidator(_category)]
    atk: BaseStat
    spd: BaseStat
    defence: BaseStat = Field(alias="def")
    base_price: int = Field(ge=1, le=MAX_PRICE)
    about: Line = Field(default="", max_length=80)
    aliases: list[Word] = Field(default=[], max_length=80)
    hints: list[Word] = Field(default=[], max_length=80)
    sprite: Word | None = None

    @property
    def stats(self) -> Stats:
        return {"atk": self.atk, "spd": self.spd, "def": self.defence}

    @property
    def improvable(self) -> tuple[Stat, ...]:
        return STATS if self.category == "weapon" else ("spd", "def")


class Catalog(_Entry):
    stats: dict[Stat, StatRule]
    rarities: list[Rarity] = Field(min_length=1, max_length=10)
    prototypes: dict[Word, Prototype] = Field(min_length=1, max_length=MAX_PROTOTYPES)
    _source: str = PrivateAttr("")

    @field_validator("stats")
    @classmethod
    def _all_stats(cls, stats: dict[Stat, StatRule]) -> dict[Stat, StatRule]:
        if missing := [stat for stat in STATS if stat not in stats]:
            raise ValueError(f"[stats.{missing[0]}] is missing")
        return stats

    @field_validator("rarities")
    @classmethod
    def _rising(cls, rarities: list[Rarity]) -> list[Rarity]:
        starts = [rarity.from_percent for rarity in rarities]
        if starts[0] != 0 or starts != sorted(set(starts)):
            raise ValueError("from_percent must start at 0 and rise from each rarity to the next")
        if len({rarity.name for rarity in rarities}) < len(rarities):
            raise ValueError("two rarities share a name")
        return rarities

    @model_validator(mode="after")
    def _one_meaning_per_word(self) -> Self:
        if "none" in self.prototypes:
            raise ValueError("prototypes.none: this name is how the model says that nothing fits")
        owners: dict[str, str] = {}
        for key, prototype in self.prototypes.items():
            for word in (key, *prototype.aliases):
                if (owner := owners.setdefault(_spelling(word), key)) != key:
                    raise ValueError(f'prototypes.{key}: "{word}" already means {owner}')
        return self

    @property
    def source(self) -> str:
        """The TOML text, comments and all."""
        return self._source

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self._source.encode()).hexdigest()

    @cached_property
    def names(self) -> dict[str, str]:
        """Every folded name and alias, with the prototype that it means."""
        return {
            _spelling(word): key for key, entry in self.prototypes.items() for word in (key, *entry.aliases)
        }

    def resolve(self, name: str) -> str:
        if key := self.names.get(_spelling(name)):
            return key
        raise Refusal(f'Unknown prototype "{shorten(name, 40)}". Choose from: {", ".join(self.prototypes)}.')

    def tier(self, rarity: str) -> int:
        """A rarity's position, from 0 for the most common."""
        names = [entry.name for entry in self.rarities]
        if _lower(rarity) not in names:
            raise Refusal(f'Unknown rarity "{shorten(rarity, 40)}". Choose from: {", ".join(names)}.')
        return names.index(_lower(rarity))


def check_catalog_size(size: int) -> None:
    if size > MAX_CATALOG_BYTES:
        raise CatalogError(f"The catalog is larger than the limit of {MAX_CATALOG_BYTES // 1024} KB.")


def parse_catalog(content: bytes) -> Catalog:
    check_catalog_size(len(content))
    try:
        source = content.decode("utf-8-sig")
        catalog = Catalog.model_validate(_lower_keys(tomllib.loads(source)))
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
    return _merge([{_lower(key): _lower_keys(entry)} for key, entry in value.items()])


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


def changes(old: Catalog, new: Catalog) -> list[str]:
    """One line for each difference that a game master would want to hear of."""
    added = [key for key in new.prototypes if key not in old.prototypes]
    removed = [key for key in old.prototypes if key not in new.prototypes]
    lines = [f"{verb} {', '.join(keys)}" for verb, keys in (("added", added), ("removed", removed)) if keys]
    pairs: list[tuple[str, _Entry, _Entry]] = [(stat, old.stats[stat], new.stats[stat]) for stat in STATS]
    pairs += [(key, old.prototypes[key], now) for key, now in new.prototypes.items() if key in old.prototypes]
    for key, before, after in pairs:
        was = before.model_dump(by_alias=True)
        edits = [
            f"{field} {was[field]} → {value}" if isinstance(value, int) else field
            for field, value in after.model_dump(by_alias=True).items()
            if value != was[field]
        ]
        if edits:
            lines.append(f"changed {key}: {', '.join(edits)}")
    if old.rarities != new.rarities:
        lines.append("changed rarities: " + ", ".join(f"{r.name} {r.from_percent}%" for r in new.rarities))
    return lines
