"""The item engine as an MCP server. It starts no model and opens no database."""

import ipaddress
import secrets
import socket
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from typing import Annotated, Any

import uvicorn
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.agent.tools import FinalizeItem, Points, Preview, PreviewItem, Workbench
from engine.errors import Refusal, SetupError, explain
from engine.items.catalog import Catalog, Prototype, Rarity, Stats
from engine.items.pricing import Item, Quote
from engine.text import shorten


class Arguments(BaseModel):
    # A misspelt bonus would otherwise be priced as 0.
    model_config = ConfigDict(extra="forbid")


class Budgeted(Arguments):
    budget: Annotated[Points, Field(description="The most gold that the item may cost")]


class ListPrototypes(Arguments):
    """List the kinds of item, the cost and cap of bonus points, and the rarities."""


class Listing(BaseModel):
    prototypes: dict[str, Prototype]
    point_cost: Stats = Field(description="Gold for one bonus point")
    bonus_cap: Stats = Field(description="Most bonus points on one item")
    rarities: list[Rarity]


class FitBudget(Budgeted):
    """Spend a budget on bonuses, split by weight. With no weights, follow the prototype's strengths."""

    prototype: Annotated[str, PreviewItem.model_fields["prototype"]]
    atk_weight: Points = 0
    spd_weight: Points = 0
    def_weight: Points = 0

    @property
    def direction(self) -> Stats:
        return {"atk": self.atk_weight, "spd": self.spd_weight, "def": self.def_weight}


class BudgetedPreview(Budgeted, PreviewItem):
    __doc__ = PreviewItem.__doc__


class BudgetedFinalize(Budgeted, FinalizeItem):
    __doc__ = FinalizeItem.__doc__


@dataclass(frozen=True)
class _Tool:
    takes: type[Arguments]
    gives: type[BaseModel]
    run: Callable[[Any], BaseModel]


def _tools(catalog: Catalog) -> dict[str, _Tool]:
    def bench(call: Budgeted) -> Workbench:
        return Workbench(catalog, call.budget)

    listing = Listing(
        prototypes=catalog.prototypes,
        point_cost={stat: rule.cost for stat, rule in catalog.stats.items()},
        bonus_cap={stat: rule.cap for stat, rule in catalog.stats.items()},
        rarities=catalog.rarities,
    )
    return {
        "list_prototypes": _Tool(ListPrototypes, Listing, lambda _: listing),
        "preview_item": _Tool(BudgetedPreview, Preview, lambda call: bench(call).preview_item(call)),
        "fit_budget": _Tool(FitBudget, Quote, lambda call: bench(call).fit(call.prototype, call.direction)),
        "finalize_item": _Tool(BudgetedFinalize, Item, lambda call: bench(call).finalize_item(call)),
    }


def build_server(catalog: Catalog) -> Server[Any]:
    tools = _tools(catalog)
    offered = [
        types.Tool(
            name=name,
            description=tool.takes.__doc__,
            input_schema=tool.takes.model_json_schema(),
            output_schema=tool.gives.model_json_schema(mode="serialization"),
            annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
        )
        for name, tool in tools.items()
    ]

    async def list_tools(_context: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=offered)

    async def call_tool(_context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        if not (tool := tools.get(params.name)):
            message = f'Unknown tool "{shorten(params.name, 40)}". Choose from: {", ".join(tools)}.'
            raise MCPError(types.INVALID_PARAMS, message)
        try:
            result = tool.run(tool.takes.model_validate(params.arguments or {}))
        except ValidationError as error:
            return _tool_error(f"Bad arguments. {explain(error)}.")
        except Refusal as refusal:
            return _tool_error(str(refusal))
        return types.CallToolResult(
            content=[types.TextContent(text=result.model_dump_json(by_alias=True))],
            structured_content=result.model_dump(mode="json", by_alias=True),
        )

    return Server(
        "merchant", version=version("merchant-npc"), on_list_tools=list_tools, on_call_tool=call_tool
    )


def _tool_error(message: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=message)], is_error=True)


async def serve_stdio(server: Server[Any]) -> None:
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def serve_http(server: Server[Any], host: str, port: int, token: SecretStr | None) -> None:
    app = http_app(server, host, token)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise SetupError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    with listener:
        print(f"Serving MCP at http://{_in_url(host)}:{listener.getsockname()[1]}/mcp", file=sys.stderr)
        config = uvicorn.Config(app, log_config=None, access_log=False, ws="none")
        uvicorn.Server(config).run([listener])


def http_app(server: Server[Any], host: str, token: SecretStr | None) -> ASGIApp:
    if not token and not _is_loopback(host):
        raise SetupError(f'"{host}" is not a loopback address. Set MERCHANT_MCP_TOKEN to serve on it.')
    names = [name + port for name in (_in_url(host), "localhost", "127.0.0.1") for port in ("", ":*")]
    # Without a token, only the Host header keeps out a web page whose name was pointed at loopback.
    security = TransportSecuritySettings(
        validate_host=not token, allowed_hosts=names, allowed_origins=[f"http://{name}" for name in names]
    )
    app = server.streamable_http_app(stateless_http=True, json_response=True, transport_security=security)
    return _behind_token(app, token) if token else app


def _behind_token(app: ASGIApp, token: SecretStr) -> ASGIApp:
    expected = token.get_secret_value().encode(errors="surrogateescape")
    refuse = PlainTextResponse("A valid bearer token is required.", 401, {"WWW-Authenticate": "Bearer"})

    def admits(scope: Scope) -> bool:
        scheme, _, given = Headers(scope=scope).get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and secrets.compare_digest(given.encode("latin-1"), expected)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        await (app if scope["type"] == "lifespan" or admits(scope) else refuse)(scope, receive, send)

    return guarded


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
