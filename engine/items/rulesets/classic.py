"""Three stats bought by the point. Rarity is the bonus gold as a share of the base price."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from engine.errors import Refusal
from engine.items.catalog import MAX_PROTOTYPES, Catalog, Category, Prototype, Rarity, StatRule, Terms, Word
from engine.items.item import Quote, Sheet, StatRow, Stats
from engine.items.solver import buy_points

BaseStat = Annotated[int, Field(ge=-10_000, le=10_000)]


class ClassicRarity(Rarity):
    from_percent: int = Field(ge=0, le=1_000_000)


class ClassicPrototype(Prototype):
    category: Annotated[
        Literal["weapon", "armour"], BeforeValidator(lambda word: Classic.category(str(word)))
    ]
    atk: BaseStat
    spd: BaseStat
    defence: BaseStat = Field(alias="def")

    @property
    def stats(self) -> Stats:
        return {"atk": self.atk, "spd": self.spd, "def": self.defence}


class Classic(Catalog):
    STATS = ("atk", "spd", "def")
    CATEGORIES: ClassVar = {
        "weapon": Category("Weapons", STATS, wielded=True),
        "armour": Category("Armour", ("spd", "def"), spellings=("armor",)),
    }

    stats: dict[str, StatRule]
    rarities: list[ClassicRarity] = Field(min_length=1, max_length=10)
    prototypes: dict[Word, ClassicPrototype] = Field(min_length=1, max_length=MAX_PROTOTYPES)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for stat in sorted(self.stats.keys() ^ set(self.STATS)):
            raise ValueError(f"[stats.{stat[:40]}] is {'missing' if stat in self.STATS else 'unknown'}")
        starts = [rarity.from_percent for rarity in self.rarities]
        if starts[0] != 0 or starts != sorted(set(starts)):
            raise ValueError("rarities: from_percent must start at 0 and rise from each rarity to the next")
        return self

    def quote(self, prototype: str, bonuses: Stats) -> Quote:
        key = self.resolve(prototype)
        entry = self.prototypes[key]
        bonuses = {stat: bonuses.get(stat, 0) for stat in self.STATS}
        for stat, points in bonuses.items():
            if points and stat not in self.improvable(key):
                raise Refusal(f"Armour takes no attack bonus: {key} must have an atk bonus of 0.")
            if not 0 <= points <= self.stats[stat].cap:
                raise Refusal(f"The {stat} bonus must be from 0 to {self.stats[stat].cap}.")
        bonus_gold = {stat: points * self.stats[stat].cost for stat, points in bonuses.items()}
        spent = sum(bonus_gold.values())
        tier = sum(spent * 100 >= rarity.from_percent * entry.base_price for rarity in self.rarities) - 1
        return Quote(
            ruleset="classic",
            prototype=key,
            category=entry.category,
            base=entry.stats,
            bonuses=bonuses,
            stats={stat: entry.stats[stat] + bonuses[stat] for stat in self.STATS},
            base_price=entry.base_price,
            bonus_gold=bonus_gold,
            price=entry.base_price + spent,
            rarity=self.rarities[tier].name,
            tier=tier,
            colour=self.rarities[tier].colour,
            sprite=entry.sprite or key,
        )

    def fit(self, prototype: str, budget: int, weights: Stats, max_tier: int | None = None) -> Quote:
        key = self.resolve(prototype)
        entry = self.prototypes[key]
        self.check_affordable([key], budget)
        gold = budget - entry.base_price
        if max_tier is not None and max_tier + 1 < len(self.rarities):
            gold = min(gold, (self.rarities[max_tier + 1].from_percent * entry.base_price - 1) // 100)
        weights = {stat: max(weights.get(stat, 0), 0) for stat in self.improvable(key)}
        if not any(weights.values()):  # Then the prototype's own strengths decide.
            weights = {stat: max(entry.stats[stat], 0) for stat in weights}
        return self.quote(key, buy_points(self.stats, weights, gold))

    @staticmethod
    def sheet(design: Quote) -> Sheet:
        rows = [
            StatRow(s.upper(), design.base[s], design.bonuses[s], design.stats[s], design.bonus_gold[s])
            for s in Classic.STATS
        ]
        summary = " · ".join(f"{row.label}\u00a0{row.total}" for row in rows if row.total)
        return Sheet(f"{design.rarity.capitalize()} {design.prototype}".replace("_", " "), summary, rows)

    def terms(self) -> Terms:
        return Terms(
            [f"{s.upper()}: {self.stats[s].cost:,} gold, up to +{self.stats[s].cap}" for s in self.STATS],
            [f"{rarity.name.capitalize()} from {rarity.from_percent}%" for rarity in self.rarities],
            "Rarity is the gold spent on bonuses, as a share of the base price.",
        )
