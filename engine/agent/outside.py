"""Tools from the operator's MCP servers. Their results are data, and their failures are never ours.

The SDK takes most of a second to import, so only the code that talks to a server imports it.
"""

import asyncio
import json
import logging
import math
import os
import re
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anyio

from engine.agent.outside_config import ServerConfig, load_servers
from engine.agent.tools import TOOLS
from engine.text import one_line, shorten

if TYPE_CHECKING:
    import httpx2
    from mcp import Client, types

log = logging.getLogger(__name__)

# Characters. A whole run must fit 4,096 tokens, and a CPU reads about 25 of them a second.
MAX_RESULT = 600
MAX_LORE = 400
MAX_TOOL_DESCRIPTION = 200
MAX_ARGUMENT_DESCRIPTION = 80
MAX_TOOL = 1_000
MAX_ALL_TOOLS = 2_000

# Seconds.
CONNECT_LIMIT = 60.0
FIRST_PAUSE = 1.0
PAUSE_AFTER_TIMEOUT = 60.0
LONGEST_PAUSE = 600.0

MAX_PAGES = 50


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


class _Link:
    """The connection to one server, kept by a task of its own.

    The SDK's contexts must be left by the task that entered them, and cancel that task when they fail,
    so no caller ever enters one.
    """

    def __init__(self, name: str, config: ServerConfig) -> None:
        self.name = name
        self.config = config
        self.listed: dict[str, types.Tool] = {}
        self.problem: str | None = None
        self._client: Client | None = None
        self._http_status = 0
        self._pause = FIRST_PAUSE
        self._tried = asyncio.Event()
        self._lost = asyncio.Event()
        # Unlike Task.cancel, a scope lets the SDK finish stopping the server's process.
        self._life = anyio.CancelScope()
        self.task = asyncio.create_task(self._keep(), name=f"mcp-{name}")

    def close(self) -> None:
        self._life.cancel()
        self._client, self.listed = None, {}
        self._tried.set()

    async def first_try(self) -> None:
        """Only the first connection is waited for, and only once. Later ones happen behind the scenes."""
        patience = 2 * self.config.timeout
        try:
            async with asyncio.timeout(patience):
                await self._tried.wait()
        except TimeoutError:
            if not self._tried.is_set():
                self._fail(f"did not start within {patience:g} s")

    async def call(self, tool: str, arguments: dict[str, Any]) -> "types.CallToolResult | None":
        """None when the server gives no answer."""
        from mcp import MCPError, types

        if not (client := self._client):
            return None
        try:
            async with asyncio.timeout(self.config.timeout):
                result = await client.call_tool(tool, arguments)
        except Exception as error:
            if isinstance(error, MCPError) and error.code == types.INVALID_PARAMS:
                # The caller's mistake: the server is well.
                return types.CallToolResult(content=[types.TextContent(text=error.message)], is_error=True)
            if client is self._client:
                self._fail(self._explain(error))
                if isinstance(error, TimeoutError):
                    # Such a server connects at once, and would make the next commission wait too.
                    self._pause = max(self._pause, PAUSE_AFTER_TIMEOUT)
                self._lost.set()
            return None
        if client is self._client:
            self._pause = FIRST_PAUSE
        return result

    async def _keep(self) -> None:
        with self._life:
            while True:
                self._lost.clear()
                try:
                    await self._hold()
                except Exception as error:
                    if not self._lost.is_set() and not self._life.cancel_called:
                        self._fail(self._explain(error))
                await anyio.sleep(self._pause)
                self._pause = min(2 * self._pause, LONGEST_PAUSE)

    async def _hold(self) -> None:
        with anyio.fail_after(CONNECT_LIMIT) as limit:
            async with AsyncExitStack() as stack:
                client = await self._connect(stack)
                self.listed = await _list_tools(client)
                limit.deadline = math.inf
                self._client, self.problem = client, None
                self._tried.set()
                await self._lost.wait()

    async def _connect(self, stack: AsyncExitStack) -> "Client":
        import httpx2
        from mcp import Client, StdioServerParameters, stdio_client
        from mcp.client.streamable_http import streamable_http_client

        config = self.config
        if config.command:
            # The SDK passes on only PATH, HOME and the like, so none of the merchant's settings.
            process = StdioServerParameters(
                command=config.command, args=config.args, env=config.env, cwd=config.cwd
            )
            discard = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
            transport = stdio_client(process, sys.stderr if log.isEnabledFor(logging.DEBUG) else discard)
        else:
            hooks = {"response": [self._note_status]}
            http = httpx2.AsyncClient(headers=config.headers, timeout=None, event_hooks=hooks)
            await stack.enter_async_context(http)
            transport = streamable_http_client(str(config.url), http_client=http)
        return await stack.enter_async_context(Client(transport, cache=None, validate_tool_results=False))

    async def _note_status(self, response: "httpx2.Response") -> None:
        """The SDK's errors leave out the status, which is what tells a wrong token from a wrong path."""
        if response.request.method == "POST":
            self._http_status = response.status_code

    def _fail(self, problem: str) -> None:
        if problem != self.problem:
            log.warning("MCP server %s %s.", self.name, problem)
        self._client, self.listed, self.problem = None, {}, problem
        self._tried.set()

    def _explain(self, error: BaseException) -> str:
        """In our own words, because an error's text can quote a URL or a header."""
        import httpx2
        from mcp import ConnectionClosedError

        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, TimeoutError):
            return "did not answer in time"
        if isinstance(error, httpx2.TransportError):
            return f"cannot be reached ({type(error).__name__})"
        if self._http_status >= 300:
            return f"answered HTTP {self._http_status}"
        if isinstance(error, OSError) and self.config.command:
            culprit = "command" if self.config.cwd.is_dir() else "cwd"
            return f'cannot be started ("{culprit}": {error.strerror})'
        if isinstance(error, ConnectionClosedError):
            hint = " (MERCHANT_LOG_LEVEL=debug shows its output)" if self.config.command else ""
            return f"closed the connection{hint}"
        return f"failed ({type(error).__name__})"


@dataclass(frozen=True)
class _Offer:
    tool: OutsideTool
    link: _Link
    own_name: str


class OutsideTools:
    """Safe to share between tasks. Nothing that a server does makes a method raise."""

    def __init__(self, links: list[_Link]) -> None:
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

    async def _choose(self) -> tuple[dict[str, _Offer], dict[_Link, list[str]]]:
        """The tools to offer by name, and why each other allowed tool is left out."""
        await self._first_tries()
        offers: dict[str, _Offer] = {}
        dropped: dict[_Link, list[str]] = {link: [] for link in self._links}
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
    links = [_Link(name, server) for name, server in servers.items()]
    try:
        yield OutsideTools(links)
    finally:
        for link in links:
            link.close()
        await asyncio.shield(asyncio.gather(*(link.task for link in links)))


async def _list_tools(client: "Client") -> "dict[str, types.Tool]":
    tools: dict[str, types.Tool] = {}
    cursor = None
    for _ in range(MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools |= {tool.name: tool for tool in page.tools}
        if not (cursor := page.next_cursor):
            break
    return tools


def _lore_faults(link: _Link) -> list[str]:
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
