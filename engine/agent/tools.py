"""The merchant's tools, as the agent and the MCP server both offer them."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, create_model

from engine.errors import Refusal
from engine.items.catalog import Catalog
from engine.items.item import Item, Quote, Stats
from engine.llm.messages import Schema, tool_schema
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


class Design(BaseModel):
    prototype: str = Field(description="The kind of item")

    def by_stat(self, suffix: str) -> Stats:
        return {name.removesuffix(suffix): value for name, value in self if name.endswith(suffix)}


AnyDesign = TypeVar("AnyDesign", bound=Design)


@cache
def with_stats(design: type[AnyDesign], stats: tuple[str, ...], suffix: str = "_bonus") -> type[AnyDesign]:
    """The model with an argument for each of a ruleset's stats."""
    fields: dict[str, Any] = {f"{stat}{suffix}": (Points, 0) for stat in stats}
    return create_model(design.__name__, __base__=design, __doc__=design.__doc__, **fields)


class PreviewItem(Design):
    """Price a design and get the best fit for the budget in the same direction. Commits nothing."""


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
class ItemTools:
    """The tools, bound to limits that come from the commission and never from the model."""

    catalog: Catalog
    budget: int
    max_tier: int | None = None

    def read(self, design: type[AnyDesign], arguments: dict[str, Any]) -> AnyDesign:
        model: type[AnyDesign] = with_stats(design, self.catalog.STATS)
        return model.model_validate(arguments)

    def fit(self, prototype: str, weights: Stats) -> Quote:
        return self.catalog.fit(prototype, self.budget, weights, self.max_tier)

    def preview_item(self, call: PreviewItem) -> Preview:
        design = self.catalog.quote(call.prototype, call.by_stat("_bonus"))
        affordable = design.base_price <= self.budget
        return Preview(
            design=design,
            gold_left=self.budget - design.price,
            best_fit=self.fit(design.prototype, design.bonus_gold) if affordable else None,
        )

    def finalize_item(self, call: FinalizeItem) -> Item:
        design = self.catalog.quote(call.prototype, call.by_stat("_bonus"))
        if design.price > self.budget:
            raise Refusal(f"Over budget: this costs {design.price} gold, and the budget is {self.budget}.")
        if self.max_tier is not None and design.tier > self.max_tier:
            raise Refusal(
                f"Too rare: this shop sells nothing above {self.catalog.rarities[self.max_tier].name}."
            )
        return Item(**design.model_dump(), name=call.name, description=call.description)


def as_arguments(design: Quote) -> dict[str, str | int]:
    return {"prototype": design.prototype, **{f"{stat}_bonus": n for stat, n in design.bonuses.items()}}


def tool_schemas(stats: tuple[str, ...], prototypes: list[str]) -> list[Schema]:
    """Derived from the argument models, and flattened to what every server's grammar accepts."""
    schemas = []
    for name, arguments in TOOLS.items():
        full = with_stats(arguments, stats).model_json_schema()
        properties = {field: {"type": described["type"]} for field, described in full["properties"].items()}
        properties["prototype"]["enum"] = prototypes
        parameters = {"type": "object", "properties": properties, "required": full["required"]}
        schemas.append(tool_schema(name, full["description"], parameters))
    return schemas
