"""What each node of the graph does."""

import logging
from dataclasses import dataclass

from langgraph.runtime import Runtime

from engine.agent.guided import guided_turn, talk_turn
from engine.agent.job import Job, State
from engine.agent.mcp.client import McpClient
from engine.agent.memory import previous_item, worth_recalling
from engine.agent.modes import Modes
from engine.agent.native import latest_turns, tools_turn
from engine.agent.prompts import assistant, user
from engine.agent.tool_calls import ToolRound
from engine.items.item import Item
from engine.llm.client import ContextOverflow, Message, Model, ToolsUnsupported
from engine.llm.replies import BadTurn, ModelError
from engine.text import shorten

log = logging.getLogger(__name__)

MAX_ROUNDS = 10
MAX_BAD_TURNS = 5
# Either, in one run, makes `auto` turn to guided mode.
TOOLS_MISSTEPS = 2
TOOLS_ROUNDS = 6


@dataclass(frozen=True)
class Nodes:
    model: Model
    modes: Modes
    mcp: McpClient

    async def recall(self, state: State, runtime: Runtime[Job]) -> State:
        job = runtime.context
        fresh = State(mode=self.modes.current, previous=None, history=[], notes="", rounds=0, missteps=0)
        fresh |= State(calls=[], transcript=[], prototype=None)
        if job.budget is None:
            history: list[Message] = []
            for said in worth_recalling(await job.desk.window(), job.request):
                question = job.prompts.ask("talk", request=shorten(said.request, 160))
                history += [user(question), assistant({"say": shorten(said.reply, 160)})]
            notes = f"{await job.desk.belongings()}\n{_prices(job)}"
            return fresh | State(history=history, notes=notes)
        previous = await previous_item(job)
        # In a rework, "add a ring to the hilt" is no order for a ring.
        if job.reading.not_sold and (previous is None or job.reading.follows_up):
            return fresh | State(reply=job.prompts.not_sold)
        return fresh | State(previous=previous, notes=await self.mcp.lore(job.request))

    async def ask_model(self, state: State, runtime: Runtime[Job]) -> State:
        job = runtime.context
        if state["rounds"] >= MAX_ROUNDS:
            raise ModelError(f"The model finished no item in {MAX_ROUNDS} rounds.")
        struggling = state["missteps"] >= TOOLS_MISSTEPS or state["rounds"] >= TOOLS_ROUNDS
        if state["mode"] == "tools" and self.modes.automatic and struggling and job.budget is not None:
            return self._turn_to_guided(state, "the model's tool calls keep going wrong")
        counted = State(rounds=state["rounds"] + 1)
        try:
            if job.budget is None:
                return counted | await talk_turn(self.model, job, state)
            if state["mode"] == "guided":
                return counted | await guided_turn(self.model, job, state)
            return counted | await tools_turn(self.model, self.mcp, job, state)
        except ToolsUnsupported:
            if not self.modes.automatic:
                raise
            return self._turn_to_guided(state, "the server takes no tools with this model")
        except BadTurn as error:
            log.info("commission=%s bad turn: %s", job.id, error)
            if state["missteps"] + 1 >= MAX_BAD_TURNS:
                raise ModelError(f"The model gave nothing usable: {error}.") from error
            counted["missteps"] = state["missteps"] + 1
            return counted | (_with_less_memory(state) if isinstance(error, ContextOverflow) else {})

    def _turn_to_guided(self, state: State, reason: str) -> State:
        self.modes.give_up_tools(reason)
        return State(mode="guided", missteps=0, transcript=[], prototype=None)

    async def run_tools(self, state: State, runtime: Runtime[Job]) -> State:
        tool_round = ToolRound(runtime.context, state, self.mcp, strict=self.modes.automatic)
        update = await tool_round.answer_all()
        self.modes.tools_proven |= state["mode"] == "tools" and "item" in update
        return update

    async def post(self, state: State, runtime: Runtime[Job]) -> State:
        if "item" in state:
            await runtime.context.desk.offer(Item.model_validate(state["item"]))
        else:
            await runtime.context.desk.answer(state["reply"])
        return {}

    async def paint(self, state: State, runtime: Runtime[Job]) -> State:
        await runtime.context.desk.paint(Item.model_validate(state["item"]))
        return {}


def _prices(job: Job) -> str:
    """Of the prototypes that the player speaks of, or else of all."""
    prototypes = job.catalog.prototypes
    keys = job.reading.named + job.reading.in_passing or prototypes
    return (
        "Your prices start at: " + ", ".join(f"{key} {prototypes[key].base_price} gold" for key in keys) + "."
    )


def _with_less_memory(state: State) -> State:
    previous = state["previous"]
    if previous:
        previous = previous.copy()
        previous.update({"request": previous["name"], "description": ""})
    return State(history=[], notes="", previous=previous, transcript=latest_turns(state["transcript"], 0))
