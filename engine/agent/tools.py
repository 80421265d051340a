"""The merchant's tools, as the agent and the MCP server both offer them."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from engine.errors import Refusal
from engine.items.catalog import STATS, Catalog, Stats
from engine.items.pricing import Item, Quote, quote
from engine.items.solver import fit_budget
from engine.text import one_line

MAX_NAME = 60
MAX_DESCRIPTION = 400


def _points(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a whole number")
    return 0 if value is None else value


def _has_words(text: str) -> str:
    if not any(letter.isalpha() for letter in text):
        raise ValueError("must contain a word")
    return one_line(text)


Points = Annotated[int, Field(ge=0), BeforeValidator(_points)]


class PreviewItem(BaseModel):
    """Price a design and get the best fit for the budget in the same direction. Commits nothing."""

    prototype: str = Field(description="The kind of item")
    atk_bonus: Points = 0
    spd_bonus: Points = 0
    def_bonus: Points = 0

    @property
    def bonuses(self) -> Stats:
        return {"atk": self.atk_bonus, "spd": self.spd_bonus, "def": self.def_bonus}


class FinalizeItem(PreviewItem):
    """Finish the item with its name and lore. Refuses a design that is over budget."""

    name: Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_has_words)]
    description: Annotated[
        str,
        Field(max_length=MAX_DESCRIPTION, description="Lore, with no numbers"),
        AfterValidator(_has_words),
    ]


class Preview(BaseModel):
    design: Quote
    gold_left: int = Field(description="Budget minus price: negative when over budget")
    best_fit: Quote | None = Field(description="Null when the base price alone is over budget")


TOOLS: dict[str, type[PreviewItem]] = {"preview_item": PreviewItem, "finalize_item": FinalizeItem}


@dataclass(frozen=True)
class Workbench:
    """The tools, bound to limits that come from the commission and never from the model."""

    catalog: Catalog
    budget: int
    max_tier: int | None = None

    def fit(self, prototype: str, direction: Stats) -> Quote:
        return fit_budget(self.catalog, prototype, self.budget, direction, self.max_tier)

    def preview_item(self, call: PreviewItem) -> Preview:
        design = quote(self.catalog, call.prototype, call.bonuses)
        affordable = design.base_price <= self.budget
        return Preview(
            design=design,
            gold_left=self.budget - design.price,
            best_fit=self.fit(design.prototype, design.bonus_gold) if affordable else None,
        )

    def finalize_item(self, call: FinalizeItem) -> Item:
        design = quote(self.catalog, call.prototype, call.bonuses)
        if design.price > self.budget:
            raise Refusal(f"Over budget: this costs {design.price} gold, and the budget is {self.budget}.")
        if self.max_tier is not None and design.tier > self.max_tier:
            raise Refusal(
                f"Too rare: this shop sells nothing above {self.catalog.rarities[self.max_tier].name}."
            )
        return Item(**design.model_dump(), name=call.name, description=call.description)


def as_arguments(design: Quote) -> dict[str, str | int]:
    return {"prototype": design.prototype, **{f"{stat}_bonus": design.bonuses[stat] for stat in STATS}}
