"""An item's numbers and words."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from engine.errors import Refusal

Stats = dict[str, int]
Reason = Literal["budget", "rarity", "kind"]

FIRST_RULESET = "classic"  # Of a catalog, or a stored item, that names none.
MAX_QUANTITY = 100  # In one order. A stack may grow past it.


class ItemTrait(BaseModel):
    """A trait as it was sold."""

    model_config = ConfigDict(frozen=True)

    key: str
    name: str
    text: str
    gold: int = Field(description="What it adds to the price of one piece")
    damage: str | None = Field(default=None, description='Extra damage on a hit, such as "1d6 fire"')
    attunement: bool = False
    charges: int = Field(default=0, description="Uses a day, or 0 if it has no limit")
    spent: int = Field(default=0, description="Charges used today")

    def priced(self, gold: int) -> Self:
        return self if gold == self.gold else self.model_copy(update={"gold": gold})

    @property
    def rule(self) -> str:
        if not self.charges:
            return self.text
        left = f", {self.charges - self.spent} left" if self.spent else ""
        return f"{self.text} ({self.charges} charge{'s' * (self.charges > 1)} a day{left})"


class MissedTrait(BaseModel):
    """A trait that was asked for and that the item lacks."""

    model_config = ConfigDict(frozen=True)

    key: str
    name: str
    reason: Reason
    price: int | None = Field(description="The least that the order would cost with it, if the kind takes it")
    note: str = Field(description="The reason and the price, as a sentence")


class Quote(BaseModel):
    """Every number of an item. It refers to no catalog, so a new catalog cannot change it."""

    # The one extra key is the ruleset's name, under which a ruleset keeps facts of its own.
    model_config = ConfigDict(frozen=True, extra="allow")

    ruleset: str = FIRST_RULESET
    prototype: str
    category: str
    base: Stats = Field(description="The prototype's own stats")
    bonuses: Stats
    stats: Stats = Field(description="Base plus bonuses")
    base_price: int = Field(description="For one piece")
    bonus_gold: Stats = Field(description="What each stat's bonus costs, for one piece")
    price: int = Field(description="For the whole quantity")
    rarity: str
    tier: int = Field(description="The rarity's position, from 0 for the most common")
    colour: str
    sprite: str
    traits: list[ItemTrait] = []
    missed: list[MissedTrait] = []
    quantity: int = 1
    consumable: bool = False

    @model_validator(mode="before")
    @classmethod
    def _no_other_extras(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        ruleset, fields = given.get("ruleset"), cls.model_fields
        return {key: value for key, value in given.items() if key in fields or key == ruleset}

    @property
    def facts(self) -> dict[str, Any]:
        return dict((self.model_extra or {}).get(self.ruleset, {}))

    @property
    def piece_price(self) -> int:
        return self.price // self.quantity

    def with_quantity(self, quantity: int) -> Self:
        if quantity < 1:
            raise Refusal("The quantity must be at least 1.")
        if quantity > 1 and (charged := [trait.name for trait in self.traits if trait.charges]):
            raise Refusal(f"{charged[0]} has charges, and an item with charges comes one at a time.")
        if quantity == self.quantity:
            return self
        return self.model_copy(update={"quantity": quantity, "price": self.piece_price * quantity})

    def named(self, name: str, description: str) -> "Item":
        return Item.model_validate(dict(self) | {"name": name, "description": description})


class Item(Quote):
    name: str
    description: str
    remarks: list[str] = []  # For every card of it, such as that a power is flavour only.

    def split(self, quantity: int) -> tuple[Self, Self | None]:
        """That many pieces, and those that are left."""
        if quantity > self.quantity:
            raise Refusal(f"You have only {self.quantity:,} of {self.name}.")
        left = self.quantity - quantity
        return self.with_quantity(quantity), self.with_quantity(left) if left else None

    def stacks_with(self, other: Self) -> bool:
        """Whether the two can be one stack, with no word or number lost."""
        mine, theirs = (item.with_quantity(1).model_dump(exclude={"missed"}) for item in (self, other))
        return self.consumable and mine == theirs

    def spend_charge(self, key: str | None = None) -> tuple[Self, ItemTrait]:
        """The item after one use of that trait, or of the first that has a charge left, and the trait."""
        charged = [trait for trait in self.traits if trait.charges and key in (None, trait.key)]
        if not charged:
            raise Refusal(f"{self.name} has no {'such ' * bool(key)}power with charges.")
        if not (ready := next((trait for trait in charged if trait.spent < trait.charges), None)):
            raise Refusal(f"{self.name} has no charges left for {charged[0].name} today.")
        used = ready.model_copy(update={"spent": ready.spent + 1})
        return self.model_copy(update={"traits": [used if t is ready else t for t in self.traits]}), used

    def recharged(self) -> Self:
        return self.model_copy(update={"traits": [t.model_copy(update={"spent": 0}) for t in self.traits]})


class StatRow(NamedTuple):
    label: str
    base: int
    bonus: int
    total: int
    gold: int


class Sheet(NamedTuple):
    """How a ruleset words an item for any front door, in plain text. Its traits word themselves."""

    title: str  # Its name, when nobody writes one.
    kind: str
    summary: str  # One line, for lists.
    costs: Sequence[tuple[str, int]]  # What makes up the price of one piece.
    stats: Sequence[StatRow] = ()
    rules: str = ""

    @property
    def line(self) -> str:
        return f"{self.kind}. {self.rules}".strip()

    @property
    def totals(self) -> str:
        """All its numbers, on one line."""
        return ", ".join(f"{row.label} {row.total}" for row in self.stats) or self.rules


def title_of(design: Quote) -> str:
    """Such as "Flaming Sword", or "Glass Bottle" for the kind "bottle, glass"."""
    kind, _, sort = design.prototype.replace("_", " ").partition(", ")
    powers = [trait.name for trait in design.traits[:1] if trait.name.lower() not in kind]
    words = " ".join([*powers, sort, kind]).split()
    return " ".join(word if word in ("of", "and", "or") else word[0].upper() + word[1:] for word in words)


def costs_of(design: Quote, extras: Sequence[tuple[str, int]]) -> list[tuple[str, int]]:
    costs = [("Base", design.base_price), *extras]
    costs.append(("Game master's change", design.piece_price - sum(gold for _, gold in costs)))
    return [(label, gold) for label, gold in costs if gold]
