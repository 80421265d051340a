"""What every catalog holds, and the questions that its ruleset must answer."""

import hashlib
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PrivateAttr, model_validator

from engine.errors import Refusal
from engine.items.item import Quote, Sheet, Stats
from engine.text import fold, one_line, shorten

MAX_PROTOTYPES = 40
MAX_PRICE = 1_000_000_000


def lower(text: str) -> str:
    return one_line(text).lower()


def _spelling(name: str) -> str:
    """The same for "Laser Rifle", "laser_rifle" and "laser-rifle"."""
    return one_line(fold(name).replace("_", " ").replace("-", " "))


Word = Annotated[str, AfterValidator(lower), Field(min_length=1, max_length=32)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class StatRule(Entry):
    cost: int = Field(ge=1, le=1_000)
    cap: int = Field(ge=0, le=100_000)
    words: list[Word] = Field(default=[], max_length=200)


class Rarity(Entry):
    name: Word
    colour: str = Field(pattern=r"^#[0-9a-fA-F]{6}$")


class Prototype(Entry):
    category: str
    base_price: int = Field(ge=1, le=MAX_PRICE)
    about: Annotated[str, AfterValidator(one_line)] = Field(default="", max_length=80)
    aliases: list[Word] = Field(default=[], max_length=80)
    hints: list[Word] = Field(default=[], max_length=80)
    sprite: Word | None = None


class Category(NamedTuple):
    heading: str
    improvable: tuple[str, ...]
    wielded: bool = False
    spellings: tuple[str, ...] = ()


class Terms(NamedTuple):
    """How prices and rarities come about, in words for a price list."""

    bonuses: list[str]
    rarities: list[str]  # One for each rarity, in order.
    note: str


class Catalog(Entry):
    """A ruleset is a subclass: its fields are its catalogs' format, and its methods are its rules."""

    STATS: ClassVar[tuple[str, ...]]
    CATEGORIES: ClassVar[dict[str, Category]]

    stats: Mapping[str, StatRule]
    rarities: Sequence[Rarity]
    prototypes: Mapping[str, Prototype]
    _source: str = PrivateAttr("")

    @abstractmethod
    def quote(self, prototype: str, bonuses: Stats) -> Quote:
        """What this design costs and how rare it is. Refuses one that the rules forbid."""

    @abstractmethod
    def fit(self, prototype: str, budget: int, weights: Stats, max_tier: int | None = None) -> Quote:
        """The best design within the budget, favouring stats by weight."""

    @staticmethod
    @abstractmethod
    def sheet(design: Quote) -> Sheet:
        """Static, because an item outlives the catalog that it came from."""

    @abstractmethod
    def terms(self) -> Terms: ...

    @model_validator(mode="after")
    def _one_meaning_per_word(self) -> Self:
        if len({rarity.name for rarity in self.rarities}) < len(self.rarities):
            raise ValueError("rarities: two rarities share a name")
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

    @classmethod
    def category(cls, word: str) -> str | None:
        named = (key for key, entry in cls.CATEGORIES.items() if lower(word) in (key, *entry.spellings))
        return next(named, None)

    def resolve(self, name: str) -> str:
        if key := self.names.get(_spelling(name)):
            return key
        raise Refusal(f'Unknown prototype "{shorten(name, 40)}". Choose from: {", ".join(self.prototypes)}.')

    def improvable(self, prototype: str) -> tuple[str, ...]:
        return self.CATEGORIES[self.prototypes[prototype].category].improvable

    def tier(self, rarity: str) -> int:
        """A rarity's position, from 0 for the most common."""
        names = [entry.name for entry in self.rarities]
        if lower(rarity) not in names:
            raise Refusal(f'Unknown rarity "{shorten(rarity, 40)}". Choose from: {", ".join(names)}.')
        return names.index(lower(rarity))

    def check_affordable(self, prototypes: Sequence[str], budget: int) -> None:
        """Refuses, with the price, a budget that buys none of these. With none given, any will do."""
        price, key = min((self.prototypes[key].base_price, key) for key in prototypes or self.prototypes)
        if budget < price:
            raise Refusal(f"My plainest {key} would cost {price:,} gold, and your budget is {budget:,}.")
