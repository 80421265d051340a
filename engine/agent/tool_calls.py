"""Answers the tool calls of one round, in either mode."""

import json
import logging
from typing import Any

from pydantic import ValidationError

from engine.agent.job import Job, State
from engine.agent.mcp.client import McpClient
from engine.agent.native import call_message, latest_turns, result_message
from engine.agent.prompts import inert
from engine.agent.tools import TOOLS, FinalizeItem, PreviewItem, as_arguments
from engine.agent.writing import polish_lore, polish_name
from engine.errors import Refusal, explain
from engine.intent.reading import NONE, kinds_in
from engine.items.item import Item, Quote
from engine.llm.replies import BadTurn
from engine.text import fold, shorten

log = logging.getLogger(__name__)


def _figures(design: Quote) -> dict[str, object]:
    return {"stats": design.stats, "price": design.price, "rarity": design.rarity}


class ToolRound:
    """When `strict`, the model is on trial, and making another kind than the one named is a misstep."""

    def __init__(self, job: Job, state: State, mcp: McpClient, *, strict: bool) -> None:
        self._job, self._state, self._mcp, self._strict = job, state, mcp, strict
        self._update = State(calls=[])

    async def answer_all(self) -> State:
        transcript = [*self._state["transcript"], call_message(self._state["calls"])]
        for call in self._state["calls"]:
            name, arguments = call["name"], call["arguments"]
            result = await self._answer(name, arguments)
            log.info("commission=%s tool %r %r -> %r", self._job.id, name, arguments, shorten(result, 300))
            transcript.append(result_message(call, result))
        return self._update | State(transcript=latest_turns(transcript))

    async def _answer(self, name: str, arguments: dict[str, Any]) -> str:
        job = self._job
        if "item" in self._update or "reply" in self._update:
            return "Ignored: the commission is finished."
        if name not in TOOLS and any(tool.name == name for tool in await self._mcp.tools()):
            return inert(await self._mcp.call(name, arguments))
        # A server with no grammar lets the model echo the request: "frost axe" for "axe".
        kinds = {kind.meaning for kind in kinds_in(job.catalog, fold(str(arguments.get("prototype"))))}
        asked = kinds.pop() if len(kinds) == 1 else None
        if asked:
            arguments = arguments | {"prototype": asked}
        if not job.reading.named:
            if arguments.get("prototype") == NONE:
                self._update["reply"] = job.prompts.not_sold
                return "Declined."
            if asked:
                job.catalog.check_affordable([asked], job.tools.budget)  # Ends the run, with the price.
        try:
            if name == "preview_item":
                return self._preview(arguments)
            if name == "finalize_item":
                self._update["item"] = self._finalize(arguments).model_dump()
                return "Finished."
            problem = f"There is no such tool. Use {' or '.join(TOOLS)}."
        except ValidationError as error:
            problem = explain(error)
        except (Refusal, BadTurn) as error:
            problem = str(error)
        self._update["missteps"] = self._state["missteps"] + 1
        return json.dumps({"error": problem})

    def _preview(self, arguments: dict[str, Any]) -> str:
        preview = self._job.tools.preview_item(self._job.tools.read(PreviewItem, arguments))
        self._update["prototype"] = preview.design.prototype
        fit = preview.best_fit and as_arguments(preview.best_fit) | _figures(preview.best_fit)
        return json.dumps(_figures(preview.design) | {"gold_left": preview.gold_left, "best_fit": fit})

    def _finalize(self, arguments: dict[str, Any]) -> Item:
        job = self._job
        if self._state["mode"] == "guided":
            return job.tools.finalize_item(job.tools.read(FinalizeItem, arguments))
        prototype = job.catalog.resolve(job.tools.read(PreviewItem, arguments).prototype)
        if self._strict and job.reading.named and prototype not in job.reading.named:
            raise Refusal(f"The customer asked for: {' or '.join(job.reading.named)}.")
        words = {
            "name": polish_name(job, prototype, arguments.get("name")),
            "description": polish_lore(job, prototype, arguments.get("description")),
        }
        item = job.tools.finalize_item(job.tools.read(FinalizeItem, arguments | words))
        # Models are poor at sums, so the solver spends what the design left, in the design's direction.
        return Item.model_validate(job.tools.fit(prototype, item.bonus_gold).model_dump() | words)
