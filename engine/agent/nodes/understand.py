"""Reads the request into an Intent, and looks it up in the campaign's lore."""

import asyncio

from langgraph.runtime import Runtime

from engine.agent.job import Job, Making, State, Update
from engine.intent.intent import read_intent


async def run(state: State, runtime: Runtime[Job]) -> Update:
    if not isinstance(job := runtime.context, Making):
        return {}
    intent = await asyncio.to_thread(
        read_intent, job.catalog, job.request, job.tools.budget, job.window, job.reworked
    )
    lore = await job.agent.mcp.lore(job.request) if intent.prototypes else ""
    return {"intent": intent.model_dump(), "lore": lore, "mode": job.agent.modes.current}
