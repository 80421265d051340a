"""What each node of the graph does."""

import json
import logging
from dataclasses import dataclass

from langgraph.runtime import Runtime
from pydantic import ValidationError

from engine.agent.guided import guided_turn, talk_turn
from engine.agent.job import Job, State
from engine.agent.memory import previous_item, worth_recalling
from engine.agent.model import ContextOverflow, Message, Model, ToolsUnsupported
from engine.agent.modes import Modes
from engine.agent.native import call_message, latest_turns, result_message, tools_turn
from engine.agent.outside import OutsideTools
from engine.agent.prompts import assistant, inert, user
from engine.agent.replies import BadTurn, Call, ModelError
from engine.agent.tools import TOOLS, FinalizeItem, PreviewItem, as_arguments
from engine.agent.writing import polish_lore, polish_name
from engine.errors import Refusal, explain
from engine.items.pricing import Item, Quote
from engine.items.reading import NONE
from engine.items.solver import check_affordable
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
    outside: OutsideTools

    async def recall(self, state: State, runtime: Runtime[Job]) -> State:
        job = runtime.context
        fresh = State(mode=self.modes.current, previous=None, history=[], notes="", rounds=0, missteps=0)
        fresh |= State(calls=[], transcript=[], prototype=None)
        if job.budget is None:
            history: list[Message] = []
            for said in worth_recalling(await job.desk.window(), job.request):
                question = job.prompts.ask("talk", request=shorten(said.request, 160))
                history += [user(question), assistant({"say": shorten(said.reply, 160)})]
            prices = [f"{key} {job.catalog.prototypes[key].base_price}" for key in job.catalog.prototypes]
            notes = f"Base prices in gold: {', '.join(prices)}.\n{await job.desk.belongings()}"
            return fresh | State(history=history, notes=notes)
        if job.reading.not_sold:
            return fresh | State(reply=job.prompts.not_sold)
        return fresh | State(previous=await previous_item(job), notes=await self.outside.lore(job.request))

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
            return counted | await tools_turn(self.model, self.outside, job, state)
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
        job = runtime.context
        update = State(calls=[])
        transcript = [*state["transcript"], call_message(state["calls"])]
        for call in state["calls"]:
            if "item" in update or "reply" in update:
                result = "Ignored: the commission is finished."
            else:
                result = await self._run_tool(job, state, call, update)
            log.info(
                "commission=%s tool %r %r -> %r",
                job.id,
                call["name"],
                call["arguments"],
                shorten(result, 300),
            )
            transcript.append(result_message(call, result))
        return update | State(transcript=latest_turns(transcript))

    async def _run_tool(self, job: Job, state: State, call: Call, update: State) -> str:
        """Returns the result for the model, and notes in `update` what the call has settled."""
        name, arguments = call["name"], call["arguments"]
        if name not in TOOLS and any(tool.name == name for tool in await self.outside.tools()):
            return inert(await self.outside.call(name, arguments))
        if arguments.get("prototype") == NONE and not job.reading.named:
            update["reply"] = job.prompts.not_sold
            return "Declined."
        if (asked := job.catalog.names.get(str(arguments.get("prototype")))) and not job.reading.named:
            check_affordable(job.catalog, [asked], job.workbench.budget)  # Ends the run, with the price.
        try:
            if name == "preview_item":
                preview = job.workbench.preview_item(PreviewItem.model_validate(arguments))
                update["prototype"] = preview.design.prototype
                fit = preview.best_fit and as_arguments(preview.best_fit) | _figures(preview.best_fit)
                return json.dumps(
                    _figures(preview.design) | {"gold_left": preview.gold_left, "best_fit": fit}
                )
            if name == "finalize_item":
                update["item"] = self._finalize(job, state, arguments).model_dump()
                return "Finished."
            problem = f"There is no such tool. Use {' or '.join(TOOLS)}."
        except ValidationError as error:
            problem = explain(error)
        except (Refusal, BadTurn) as error:
            problem = str(error)
        update["missteps"] = state["missteps"] + 1
        return json.dumps({"error": problem})

    def _finalize(self, job: Job, state: State, arguments: dict[str, object]) -> Item:
        if state["mode"] == "guided":
            return job.workbench.finalize_item(FinalizeItem.model_validate(arguments))
        prototype = job.catalog.resolve(PreviewItem.model_validate(arguments).prototype)
        words = {
            "name": polish_name(job, prototype, arguments.get("name")),
            "description": polish_lore(job, prototype, arguments.get("description")),
        }
        item = job.workbench.finalize_item(FinalizeItem.model_validate(arguments | words))
        if job.reading.named and prototype not in job.reading.named and self.modes.automatic:
            raise Refusal(f"The customer asked for: {' or '.join(job.reading.named)}.")
        # Models are poor at sums, so the solver spends what the design left, in the design's direction.
        best = job.workbench.fit(prototype, item.bonus_gold)
        return Item(**best.model_dump(), name=item.name, description=item.description)

    async def post(self, state: State, runtime: Runtime[Job]) -> State:
        if "item" in state:
            await runtime.context.desk.offer(Item.model_validate(state["item"]))
        else:
            await runtime.context.desk.answer(state["reply"])
        return {}

    async def paint(self, state: State, runtime: Runtime[Job]) -> State:
        await runtime.context.desk.paint(Item.model_validate(state["item"]))
        return {}


def _figures(design: Quote) -> dict[str, object]:
    return {"stats": design.stats, "price": design.price, "rarity": design.rarity}


def _with_less_memory(state: State) -> State:
    previous = state["previous"]
    if previous:
        previous = previous.copy()
        previous.update({"request": previous["name"], "description": ""})
    return State(history=[], notes="", previous=previous, transcript=latest_turns(state["transcript"], 0))
