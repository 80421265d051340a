"""Stats, price and rarity of a prototype with bonuses."""

from pydantic import BaseModel, ConfigDict, Field

from engine.errors import Refusal
from engine.items.catalog import STATS, Catalog, Category, Stats


class Quote(BaseModel):
    """Every number of an item. It refers to no catalog, so a new catalog cannot change it."""

    model_config = ConfigDict(frozen=True)

    prototype: str
    category: Category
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


def quote(catalog: Catalog, prototype: str, bonuses: Stats) -> Quote:
    key = catalog.resolve(prototype)
    entry = catalog.prototypes[key]
    bonuses = {stat: bonuses.get(stat, 0) for stat in STATS}
    for stat, points in bonuses.items():
        if points and stat not in entry.improvable:
            raise Refusal(f"Armour takes no attack bonus: {key} must have an atk bonus of 0.")
        if not 0 <= points <= catalog.stats[stat].cap:
            raise Refusal(f"The {stat} bonus must be from 0 to {catalog.stats[stat].cap}.")
    bonus_gold = {stat: points * catalog.stats[stat].cost for stat, points in bonuses.items()}
    spent = sum(bonus_gold.values())
    tier = sum(spent * 100 >= rarity.from_percent * entry.base_price for rarity in catalog.rarities) - 1
    return Quote(
        prototype=key,
        category=entry.category,
        base=entry.stats,
        bonuses=bonuses,
        stats={stat: entry.stats[stat] + bonuses[stat] for stat in STATS},
        base_price=entry.base_price,
        bonus_gold=bonus_gold,
        price=entry.base_price + spent,
        rarity=catalog.rarities[tier].name,
        tier=tier,
        colour=catalog.rarities[tier].colour,
        sprite=entry.sprite or key,
    )
