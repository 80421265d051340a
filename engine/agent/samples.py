"""Runs that belong to no player: to warm the model up, and to see what it can do."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from engine.agent.graph import build_graph, run_graph
from engine.agent.job import Exchange, Job
from engine.agent.nodes import Nodes
from engine.agent.prompts import Prompts, user
from engine.items.catalog import Catalog
from engine.items.item import Item
from engine.llm.replies import BadTurn, ModelError


@dataclass
class _EmptyDesk:
    item: Item | None = None

    async def window(self) -> Sequence[Exchange]:
        return []

    async def reworked(self) -> Exchange | None:
        return None

    async def belongings(self) -> str:
        return ""

    async def report(self, note: str) -> None: ...

    async def offer(self, item: Item) -> None:
        self.item = item

    async def answer(self, reply: str) -> None: ...

    async def paint(self, item: Item) -> None: ...


async def make_sample(nodes: Nodes, catalog: Catalog) -> Item | None:
    """Makes a sample item. In `auto` mode this is also how a model shows whether it can call tools."""
    key, prototype = next(iter(catalog.prototypes.items()))
    desk = _EmptyDesk()
    job = Job(
        "rehearsal",
        f"a {key} for a night watchman",
        prototype.base_price * 2,
        catalog,
        desk,
        Prompts(catalog),
    )
    await run_graph(build_graph(nodes, None), job)
    return desk.item


async def warm_up(nodes: Nodes, catalog: Catalog) -> None:
    """Has the server read the prompt prefix now, so that no player waits for it."""
    model = nodes.model
    await model.start()
    if nodes.modes.current == "tools":
        await make_sample(nodes, catalog)
        return
    with suppress(BadTurn, ModelError):  # One token is no answer. Real faults show in the first commission.
        await model.ask([*Prompts(catalog).prefix, user("Customer:")], max_tokens=1, temperature=0)
    if model.embedded:
        await model.embedded.save_prefix()
