"""What a run of the graph is given, and what it carries from node to node."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Protocol, TypedDict

from engine.agent.prompts import Prompts
from engine.agent.tools import ItemTools
from engine.intent.reading import Reading, read_request
from engine.items.catalog import Catalog
from engine.items.item import Item
from engine.llm.client import Message
from engine.llm.replies import Call

Mode = Literal["guided", "tools"]


class Exchange(NamedTuple):
    request: str
    reply: str
    item: Item | None


class Desk(Protocol):
    """The graph's only way to the shop. It serves one player's one commission."""

    async def window(self) -> Sequence[Exchange]: ...
    async def reworked(self) -> Exchange | None: ...
    async def belongings(self) -> str: ...
    async def report(self, note: str) -> None: ...
    async def offer(self, item: Item) -> None: ...
    async def answer(self, reply: str) -> None: ...
    async def paint(self, item: Item) -> None: ...


@dataclass(frozen=True)
class Job:
    """Without a budget it is only talk."""

    id: str
    request: str
    budget: int | None
    catalog: Catalog
    desk: Desk
    prompts: Prompts
    max_tier: int | None = None

    @cached_property
    def reading(self) -> Reading:
        return read_request(self.catalog, self.request)

    @property
    def tools(self) -> ItemTools:
        assert self.budget is not None
        return ItemTools(self.catalog, self.budget, self.max_tier)


class Previous(TypedDict):
    """The item that a request builds on."""

    request: str
    name: str
    description: str
    prototype: str
    bonus_gold: dict[str, int]


class State(TypedDict, total=False):
    """Checkpoints hold this across upgrades: keep it plain data, and add keys rather than rename them."""

    mode: Mode
    previous: Previous | None
    history: list[Message]
    notes: str  # Campaign lore or, for talk, what the player owns.
    rounds: int
    missteps: int
    calls: list[Call]  # Made by the model and not yet answered.
    transcript: list[Message]
    prototype: str | None  # Of the last preview.
    wish: str  # The stat that the model read in the request, or NONE. Absent if it was not asked.
    item: dict[str, object]
    reply: str
