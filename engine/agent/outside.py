"""Tools from the operator's MCP servers. Their results are data, and their failures are never ours."""

import asyncio
import json
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.agent.outside_config import load_servers
from engine.agent.outside_link import Link
from engine.agent.tools import TOOLS
from engine.text import one_line, shorten

if TYPE_CHECKING:
    from mcp import types


# Characters. A whole run must fit 4,096 tokens, and a CPU reads about 25 of them a second.
MAX_RESULT = 600
MAX_LORE = 400
MAX_TOOL_DESCRIPTION = 200
MAX_ARGUMENT_DESCRIPTION = 80
MAX_TOOL = 1_000
MAX_ALL_TOOLS = 2_000


@dataclass(frozen=True)
class OutsideTool:
    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class ServerReport:
    name: str
    tools: list[str]
    problem: str | None


@dataclass(frozen=True)
class _Offer:
    tool: OutsideTool
    link: Link
    own_name: str


class OutsideTools:
    """Safe to share between tasks. Nothing that a server does makes a method raise."""

    def __init__(self, links: list[Link]) -> None:
        self._links = links

    async def tools(self) -> list[OutsideTool]:
        """The allowed tools of the servers that are up, in the order of the config file."""
        offers, _ = await self._choose()
        return [offer.tool for offer in offers.values()]

    async def call(self, name: str, arguments: dict[str, Any]) -> str:
        """Text for the model, of at most MAX_RESULT characters."""
        offers, _ = await self._choose()
        result = None
        if offer := offers.get(name):
            # A lone surrogate from the model would break the connection for everyone.
            sendable = json.loads(json.dumps(arguments, ensure_ascii=False).encode(errors="replace"))
            result = await offer.link.call(offer.own_name, sendable)
        if result is None:
            return "That tool is not available. Go on without it."
        text = _text(result)
        return shorten(f"The tool failed. {text}" if result.is_error else text or "No result.", MAX_RESULT)

    async def lore(self, request: str) -> str:
        """What the lore source knows of a request, in at most MAX_LORE characters, or the empty string."""
        for link in self._links:
            if source := link.config.lore:
                await link.first_try()
                result = await link.call(source.tool, {source.argument: one_line(request)})
                if result and not result.is_error:
                    return shorten(_text(result), MAX_LORE)
        return ""

    async def reports(self) -> list[ServerReport]:
        await self._first_tries()
        if not any(map(_lore_faults, self._links)):
            await self.lore("a sword")  # Only a call shows that a server is too slow.
        offers, dropped = await self._choose()
        return [
            ServerReport(
                name=link.name,
                tools=[name for name, offer in offers.items() if offer.link is link],
                problem=link.problem or "; ".join(dropped[link] + _lore_faults(link)) or None,
            )
            for link in self._links
        ]

    async def _first_tries(self) -> None:
        await asyncio.gather(*(link.first_try() for link in self._links))

    async def _choose(self) -> tuple[dict[str, _Offer], dict[Link, list[str]]]:
        """The tools to offer by name, and why each other allowed tool is left out."""
        await self._first_tries()
        offers: dict[str, _Offer] = {}
        dropped: dict[Link, list[str]] = {link: [] for link in self._links}
        # Names are claimed from the config, so one never passes to another server while its owner is down.
        owners = dict.fromkeys(TOOLS, "the merchant")
        room = MAX_ALL_TOOLS
        for link in self._links:
            for own_name in dict.fromkeys(link.config.tools):
                name = re.sub(r"[^A-Za-z0-9_-]", "_", own_name)[:64]  # What model servers accept.
                if owner := owners.get(name.lower()):
                    dropped[link].append(f"{own_name} is dropped: {owner} has a tool of that name")
                    continue
                owners[name.lower()] = link.name
                if not (listed := link.listed.get(own_name)):
                    dropped[link].append(f"has no tool {own_name}")
                    continue
                tool = OutsideTool(
                    name=name,
                    description=shorten(one_line(listed.description or ""), MAX_TOOL_DESCRIPTION),
                    parameters={"properties": {}, **_outline(listed.input_schema), "type": "object"},
                )
                size, most = len(json.dumps(asdict(tool))), min(MAX_TOOL, room)
                if size > most:
                    dropped[link].append(f"{own_name} is dropped: it takes {size} characters, and {most} fit")
                    continue
                room -= size
                offers[name] = _Offer(tool, link, own_name)
        return offers, dropped


@asynccontextmanager
async def open_outside_tools(config: Path | None) -> AsyncIterator[OutsideTools]:
    """Connects in the background. Raises SetupError for a bad config file, and for nothing else."""
    servers = load_servers(config) if config else {}
    if servers:
        # These log whole URLs and messages, where keys may be. The links log what matters.
        for library in ("mcp.client", "httpx2", "httpcore2"):
            logging.getLogger(library).setLevel(logging.CRITICAL)
    links = [Link(name, server) for name, server in servers.items()]
    try:
        yield OutsideTools(links)
    finally:
        for link in links:
            link.close()
        await asyncio.shield(asyncio.gather(*(link.task for link in links)))


def _lore_faults(link: Link) -> list[str]:
    if not (source := link.config.lore):
        return []
    if not (tool := link.listed.get(source.tool)):
        return [f"has no lore tool {source.tool}"]
    schema = _outline(tool.input_schema)
    if source.argument not in schema.get("properties", {}):
        return [f"{source.tool} has no argument {source.argument}"]
    others = [name for name in schema.get("required", []) if name != source.argument]
    return [f"{source.tool} also needs the argument {shorten(one_line(str(name)), 40)}" for name in others]


def _outline(schema: object) -> dict[str, Any]:
    """The shape of the arguments. The rest costs tokens, and the server checks it anyway."""
    outline: dict[str, Any] = {}
    for key, value in schema.items() if isinstance(schema, dict) else ():
        match key, value:
            case "description", str():
                outline[key] = shorten(one_line(value), MAX_ARGUMENT_DESCRIPTION)
            case "properties" | "$defs" | "definitions", dict():
                outline[key] = {name: _outline(part) for name, part in value.items()}
            case "anyOf" | "oneOf" | "allOf", list():
                outline[key] = [_outline(part) for part in value]
            case "items", dict():
                outline[key] = _outline(value)
            case "$ref", str() if value.startswith("#/"):
                outline[key] = value
            case ("required" | "enum", list()) | ("type" | "const" | "default" | "minimum" | "maximum", _):
                outline[key] = value
    return outline


def _text(result: "types.CallToolResult") -> str:
    parts = [block.resource if block.type == "resource" else block for block in result.content]
    text = " ".join(getattr(part, "text", "") for part in parts)
    data = result.structured_content
    if not parts and (any(data.values()) if isinstance(data, dict) else data):
        text = json.dumps(data, ensure_ascii=False)
    return one_line(text.lstrip()[: 10 * MAX_RESULT])
