"""Serves MCP over HTTP, to loopback or to whoever has the token."""

import ipaddress
import secrets
import socket
import sys
from typing import Any

import uvicorn
from mcp.server import Server
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import SecretStr
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.errors import SetupError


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
