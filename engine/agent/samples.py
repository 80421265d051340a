"""Runs that belong to no player: to warm the model up, and to see what it can do."""

from contextlib import suppress

from engine.agent.graph import build_graph, run_graph
from engine.agent.job import Agent, Listener, Making
from engine.agent.prompts import Prompts
from engine.agent.tools import ItemTools
from engine.items.catalog import Catalog
from engine.items.item import Item
from engine.llm.messages import user
from engine.llm.replies import BadTurn, ModelError


async def make_sample(agent: Agent, catalog: Catalog) -> Item | None:
    """In `auto` mode this is also how a model shows whether it can call tools."""
    key, prototype = next(iter(catalog.prototypes.items()))
    tools = ItemTools(catalog, prototype.base_price * 2)
    job = Making(
        "sample", f"a {key} for a night watchman", catalog, Prompts(catalog), agent, Listener(), [], tools
    )
    return (await run_graph(build_graph(None), job)).item


async def warm_up(agent: Agent, catalog: Catalog) -> None:
    """Has the server read the prompt prefix now, so that no player waits for it."""
    await agent.model.start()
    if agent.modes.current == "tools":
        await make_sample(agent, catalog)
        return
    with suppress(BadTurn, ModelError):  # One token is no answer. Real faults show in the first commission.
        await agent.model.ask([*Prompts(catalog).prefix, user("Customer:")], max_tokens=1, temperature=0)
    if agent.model.embedded:
        await agent.model.embedded.save_prefix()
