"""An item's numbers and words."""

from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field

Stats = dict[str, int]


class Quote(BaseModel):
    """Every number of an item. It refers to no catalog, so a new catalog cannot change it."""

    model_config = ConfigDict(frozen=True)

    ruleset: str = "classic"
    prototype: str
    category: str
    base: Stats = Field(description="The prototype's own stats")
    bonuses: Stats
    stats: Stats = Field(description="Base plus bonuses")
    base_price: int
    bonus_gold: Stats = Field(description="What each stat's bonus costs")
    price: int
    rarity: str
    tier: int = Field(description="The rarity's position, from 0 for the most common")
    colour: str
    sprite: str


class Item(Quote):
    name: str
    description: str


class StatRow(NamedTuple):
    label: str
    base: int
    bonus: int
    total: int
    gold: int


class Sheet(NamedTuple):
    """How a ruleset words an item for any front door, in plain text."""

    kind: str
    summary: str  # One line, for lists.
    stats: list[StatRow]

    @property
    def totals(self) -> str:
        return ", ".join(f"{row.label} {row.total}" for row in self.stats)
