"""Checks each part of an installation, and says how to mend what is wrong."""

import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

import openai

from engine.agent.job import Agent
from engine.agent.samples import make_sample, warm_up
from engine.app import open_agent
from engine.art.sprites import sprite_names
from engine.errors import MerchantError
from engine.items.catalog import Catalog
from engine.items.loading import load_catalog
from engine.llm.client import UNKNOWN_MODEL, Model
from engine.llm.connection import openai_client
from engine.llm.replies import BadTurn, ModelError
from engine.queue.checkpoints import open_checkpoints
from engine.settings import Settings
from engine.storage.database import open_database


class Finding(NamedTuple):
    part: str
    ok: bool
    detail: str


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    token = (
        "DISCORD_TOKEN is set"
        if settings.discord_token
        else "no DISCORD_TOKEN, which only `merchant bot` needs"
    )
    yield Finding("settings", True, token)
    try:
        async with open_database(settings), open_checkpoints(settings):
            yield Finding(
                "database", True, "PostgreSQL" if settings.database_url else f"SQLite in {settings.home}"
            )
    except MerchantError as error:
        yield Finding("database", False, str(error))
    try:
        catalog = load_catalog(settings.catalog)
        yield _check_sprites(catalog)
    except MerchantError as error:
        yield Finding("catalog", False, str(error))
        catalog = load_catalog()
    try:
        async with open_agent(settings) as agent:
            yield await _check_model(settings, agent, catalog)
            for server in await agent.mcp.reports():
                yield Finding(
                    f"mcp {server.name}", not server.problem, server.problem or ", ".join(server.tools)
                )
    except MerchantError as error:
        yield Finding("mcp", False, str(error))


def _check_sprites(catalog: Catalog) -> Finding:
    for key, prototype in catalog.prototypes.items():
        if prototype.sprite and prototype.sprite not in sprite_names():
            advice = f"Choose from {', '.join(sprite_names())}, or remove it to get an emblem."
            return Finding("catalog", False, f'{key} names the unknown sprite "{prototype.sprite}". {advice}')
    return Finding("catalog", True, f"{len(catalog.prototypes)} prototypes")


async def _check_model(settings: Settings, agent: Agent, catalog: Catalog) -> Finding:
    model = agent.model
    if settings.llm_url and (problem := await _server_problem(settings, settings.llm_url, model)):
        return Finding("model", False, problem)
    try:
        agent.modes.reconsider()
        await warm_up(agent, catalog)
        tokens, started = model.usage.completion_tokens, time.monotonic()
        item = await make_sample(agent, catalog)
    except (MerchantError, OSError) as error:
        return Finding("model", False, str(error))
    if item is None:
        return Finding("model", False, "The model declined a plain sample order. Try a larger one.")
    seconds = time.monotonic() - started
    speed = f"{seconds:.1f} s, {(model.usage.completion_tokens - tokens) / seconds:.0f} tokens a second"
    name = f"{model.embedded.name} (embedded)" if model.embedded else model.name or "the server's model"
    return Finding(
        "model", True, f'{name} gets {agent.modes.current} mode. It made "{item.name}" in {speed}.'
    )


async def _server_problem(settings: Settings, url: str, model: Model) -> str | None:
    try:
        offered = await model.offered_models()
    except openai.APIConnectionError:
        return (
            f"Nothing answers at {url}. Start the server, or unset MERCHANT_LLM_URL for the embedded model."
        )
    except (openai.APIStatusError, AttributeError, ValueError):
        if not url.endswith("/v1") and await _lists_models(settings, f"{url}/v1"):
            return f"The URL lacks /v1. Set MERCHANT_LLM_URL={url}/v1"
        return None  # The sample commission will name the fault.
    # A server with one model may take any name for it.
    if settings.llm_model and not {settings.llm_model, f"{settings.llm_model}:latest"} & set(offered):
        with suppress(ModelError, BadTurn):
            await model.ask([{"role": "user", "content": "Hello"}], max_tokens=1, temperature=0)
        if model.health == UNKNOWN_MODEL:
            names = ", ".join(offered)
            return f"The server has no model {settings.llm_model}. Set MERCHANT_LLM_MODEL to one of: {names}"
    return None


async def _lists_models(settings: Settings, url: str) -> bool:
    async with openai_client(url, settings.llm_key, 10) as client:
        try:
            await client.models.list()
        except (openai.OpenAIError, AttributeError, ValueError):
            return False
        return True
