"""What a run of the graph is given, and what it carries from node to node."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langgraph.runtime import Runtime
from pydantic import BaseModel

from engine.agent.mcp.client import McpClient
from engine.agent.modes import Mode, Modes
from engine.agent.prompts import Prompts
from engine.agent.tools import ItemTools
from engine.intent.follow_ups import Exchange
from engine.intent.intent import Intent
from engine.items.catalog import Catalog
from engine.items.item import Item, Quote
from engine.llm.client import Model
from engine.llm.messages import Message, Schema, user
from engine.llm.replies import Reply


@dataclass(frozen=True)
class Agent:
    model: Model
    modes: Modes
    mcp: McpClient


class Listener:
    """The graph's only way out. This one hears nothing; the queue's writes to the shop."""

    async def progress(self, note: str) -> None: ...
    async def offer(self, item: Item, intent: Intent) -> None: ...
    async def answer(self, reply: str) -> None: ...
    async def paint(self, item: Item) -> None: ...


@dataclass(frozen=True)
class Job:
    id: str
    request: str
    catalog: Catalog
    prompts: Prompts
    agent: Agent
    listener: Listener
    window: Sequence[Exchange]

    async def ask(
        self,
        question: str,
        schema: Schema,
        max_tokens: int,
        temperature: float,
        history: Sequence[Message] = (),
    ) -> Reply:
        messages, notify = [*self.prompts.prefix, *history, user(question)], self.listener.progress
        return await self.agent.model.ask(
            messages, schema=schema, max_tokens=max_tokens, temperature=temperature, notify=notify
        )


@dataclass(frozen=True)
class Chat(Job):
    belongings: str


@dataclass(frozen=True)
class Making(Job):
    tools: ItemTools
    reworked: Exchange | None = None


class State(BaseModel):
    """Nodes return plain data, which is what checkpoints hold."""

    intent: Intent = Intent()
    mode: Mode = "guided"
    lore: str = ""
    design: Quote | None = None
    item: Item | None = None
    rounds: int = 0  # These four are tools mode's.
    missteps: int = 0
    calls: list[Any] = []  # Made by the model and not yet answered.
    transcript: list[Message] = []


Update = dict[str, Any]


def attempt(runtime: Runtime[Any]) -> int:
    """From 1. The graph runs a node again after a bad turn, which may have needed more room."""
    return runtime.execution_info.node_attempt if runtime.execution_info else 1
