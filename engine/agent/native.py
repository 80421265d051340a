"""Tools mode: the model makes the tool calls itself."""

import json
from typing import Any

from engine.agent.job import Job, State
from engine.agent.mcp.client import McpClient
from engine.agent.prompts import user
from engine.agent.tools import TOOLS, with_stats
from engine.intent.reading import NONE
from engine.llm.client import Message, Model
from engine.llm.replies import BadTurn, Call

MAX_CALLS_PER_TURN = 4
_KEPT_CHARACTERS = 4_000  # Of earlier turns, so that a run of ten rounds fits 4,096 tokens.


def tool_schema(name: str, description: str, parameters: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "function",
        "function": {"name": name, "description": description, "parameters": parameters},
    }


def own_tool_schemas(stats: tuple[str, ...], prototypes: list[str]) -> list[dict[str, Any]]:
    """Derived from the argument models, and flattened to what every server's grammar accepts."""
    schemas = []
    for name, arguments in TOOLS.items():
        full = with_stats(arguments, stats).model_json_schema()
        properties = {field: {"type": described["type"]} for field, described in full["properties"].items()}
        properties["prototype"]["enum"] = prototypes
        parameters = {"type": "object", "properties": properties, "required": full["required"]}
        schemas.append(tool_schema(name, full["description"], parameters))
    return schemas


def call_message(calls: list[Call]) -> Message:
    described = [
        {
            "id": call["id"],
            "type": "function",
            "function": {
                "name": call["name"],
                "arguments": json.dumps(call["arguments"], ensure_ascii=False),
            },
        }
        for call in calls
    ]
    return {"role": "assistant", "content": "", "tool_calls": described}


def result_message(call: Call, result: str) -> Message:
    return {"role": "tool", "tool_call_id": call["id"], "content": result}


def latest_turns(transcript: list[Message], characters: int = _KEPT_CHARACTERS) -> list[Message]:
    """Drops the oldest turns, each call together with its results, and never the last turn."""
    starts = [index for index, message in enumerate(transcript) if message["role"] == "assistant"]
    fitting = (start for start in starts if len(json.dumps(transcript[start:])) <= characters)
    return transcript[next(fitting, starts[-1] if starts else 0) :]


async def tools_turn(model: Model, mcp: McpClient, job: Job, state: State) -> State:
    await job.desk.report("Working out the design")
    lines = [f"Customer: {job.request}", f"Budget: {job.budget} gold."]
    if previous := state["previous"]:
        lines.append(
            f'This builds on the {previous["prototype"]} "{previous["name"]}", which you made for '
            f'"{previous["request"]}": {previous["description"]}'
        )
    if state["notes"]:
        lines.append(f"Known lore: {state['notes']}")
    if state["missteps"]:
        lines.append("Answer with a tool call.")
    tools = own_tool_schemas(job.catalog.STATS, [*job.catalog.prototypes, NONE])
    tools += [tool_schema(tool.name, tool.description, tool.parameters) for tool in await mcp.tools()]
    reply = await model.ask(
        [job.prompts.system("tools_system"), *state["history"], user("\n".join(lines)), *state["transcript"]],
        tools=tools,
        max_tokens=300,
        temperature=0.5,
        notify=job.desk.report,
    )
    if not reply.calls:
        raise BadTurn("it made no tool call")
    return {"calls": reply.calls[:MAX_CALLS_PER_TURN]}
