"""Keeps one MCP server connected.

The SDK takes most of a second to import, so only the code that talks to a server imports it.
"""

import asyncio
import logging
import math
import os
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anyio
import httpx2

from engine.agent.mcp.config import ServerConfig
from engine.errors import SetupError
from engine.llm.connection import ReplyTooLarge, http_client

if TYPE_CHECKING:
    from mcp import Client, types

log = logging.getLogger(__name__)

# Seconds.
CONNECT_LIMIT = 60.0
FIRST_PAUSE = 1.0
PAUSE_AFTER_TIMEOUT = 60.0
LONGEST_PAUSE = 600.0

MAX_PAGES = 50
MAX_REPLY_BYTES = 8_000_000


class Connection:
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
            http = await stack.enter_async_context(http_client(str(config.url), MAX_REPLY_BYTES))
            http.headers.update(config.headers)
            http.event_hooks["response"].append(self._note_status)
            transport = streamable_http_client(str(config.url), http_client=http)
        return await stack.enter_async_context(Client(transport, cache=None, validate_tool_results=False))

    async def _note_status(self, response: httpx2.Response) -> None:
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
        from mcp import ConnectionClosedError

        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, TimeoutError):
            return "did not answer in time"
        if isinstance(error, SetupError):
            return f"cannot be reached: {str(error).rstrip('.')}"
        if isinstance(error, ReplyTooLarge):
            return f"sent more than {MAX_REPLY_BYTES // 10**6} MB"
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


async def _list_tools(client: "Client") -> "dict[str, types.Tool]":
    tools: dict[str, types.Tool] = {}
    cursor = None
    for _ in range(MAX_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools |= {tool.name: tool for tool in page.tools}
        if not (cursor := page.next_cursor):
            break
    return tools
