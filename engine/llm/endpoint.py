"""One OpenAI-compatible server, for words or pictures. Each request ends in a JSON object or a fault."""

import asyncio
import json
import ssl
from collections.abc import Awaitable
from typing import Any

import httpx2
import openai
from pydantic import SecretStr

from engine.errors import SetupError
from engine.llm.concessions import Body, Concession, Wording
from engine.llm.connection import ReplyTooLarge, http_client
from engine.llm.faults import Cause, ServerFault, fault_from
from engine.text import one_line, shorten

_QUOTED_CHARACTERS = 400
_LISTING_SECONDS = 10


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """The library would add facts of this machine, and OPENAI_* variables meant for another service."""
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "merchant"}


class Endpoint:
    def __init__(
        self, url: str, key: SecretStr | None, prefix: str, max_reply_bytes: int, wording: Wording
    ) -> None:
        """`prefix` is what the names of this server's settings begin with."""
        self.has_replied = False
        self._key = key.get_secret_value() if key else ""
        if not (self._key.isascii() and self._key.isprintable()):
            raise SetupError(f"{prefix}_KEY holds a character that no key has. Copy it again.")
        self.prefix, self._wording = prefix, wording
        http = http_client(url, max_reply_bytes)
        http.follow_redirects = True
        self._client = _Client(
            base_url=url, api_key=self._key or "no-key", timeout=http.timeout, max_retries=0, http_client=http
        )

    @property
    def url(self) -> str:
        """Without its query, which may hold a key."""
        return str(self._client.base_url).partition("?")[0].rstrip("/")

    def move_to(self, url: str) -> None:
        self._client.base_url = url

    async def close(self) -> None:
        await self._client.close()

    async def post(self, path: str, body: Body) -> Body:
        """Puts the request more plainly for as long as the server names a part of it. Has no time limit."""
        trying: list[Concession] = []
        while True:
            try:
                sent = self._wording.of(body, trying)
                reply = await self._exchange(self._client.post(path, body=sent, cast_to=httpx2.Response))
            except ServerFault as fault:
                if remedy := self._wording.remedy(fault, body, trying):
                    trying.append(remedy)
                    continue
                if field := self._wording.operators_field(fault):
                    fault.advice = f"Check the {field} that the {self.prefix}_ settings give."
                raise
            self._wording.keep(trying)
            return reply

    async def models(self) -> list[str]:
        try:
            async with asyncio.timeout(_LISTING_SECONDS):
                listed = (await self._exchange(self._client.get("/models", cast_to=httpx2.Response)))["data"]
            return [model["id"] for model in listed or [] if model["id"] == one_line(model["id"])]
        except TimeoutError:
            raise ServerFault(Cause.TIMED_OUT) from None
        except (LookupError, TypeError):
            raise ServerFault(Cause.NONSENSE) from None

    def quote(self, said: str) -> str:
        """A server's words, fit for a log or a terminal."""
        if self._key:
            said = said.replace(self._key, "[key]")
        return shorten(one_line(said[: 10 * _QUOTED_CHARACTERS]), _QUOTED_CHARACTERS)

    async def _exchange(self, sending: Awaitable[httpx2.Response]) -> Body:
        try:
            reply = await _reply(sending)
        except ServerFault as fault:
            self.has_replied |= fault.cause is not Cause.SILENT
            fault.quoted, fault.advice = (
                self.quote(fault.said),
                _ADVICE.get(fault.cause, "").format(self.prefix),
            )
            raise
        self.has_replied = True
        return reply


_ADVICE = {
    Cause.SILENT: "Check {}_URL.",
    Cause.UNTRUSTED: "Check whether {}_URL should be http or https, and SSL_CERT_FILE.",
    Cause.PROXY: "Check HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY.",
    Cause.WRONG_URL: "{}_URL usually ends in /v1.",
    Cause.BAD_KEY: "Check {}_KEY.",
    Cause.FORBIDDEN: "Check what the key in {}_KEY may use.",
    Cause.UNKNOWN_MODEL: "Check {}_MODEL.",
    Cause.NO_MODEL: "Load one there, or name one in {}_MODEL.",
    Cause.NO_MEMORY: "Free some, or name a smaller model in {}_MODEL.",
}


async def _reply(sending: Awaitable[httpx2.Response]) -> Body:
    try:
        response = await sending
        reply = json.loads(response.content.decode("utf-8-sig", errors="replace"))
        if isinstance(reply, dict) and (problem := _error_within(reply)):
            within = openai.APIError("", response.request, body=problem)
            code = within.code or ""
            raise fault_from(within, int(code) if len(code) == 3 and code.isdecimal() else 200)
    except openai.APIStatusError as error:
        raise fault_from(error, error.status_code) from None
    except openai.APIConnectionError as error:
        raise ServerFault(_unreachable(error.__cause__), str(error.__cause__ or "")) from None
    except (ReplyTooLarge, RecursionError):
        raise ServerFault(Cause.TOO_LARGE) from None
    except json.JSONDecodeError as error:
        raise ServerFault(Cause.NONSENSE, error.doc) from None
    except (ValueError, httpx2.HTTPError) as error:
        raise ServerFault(Cause.NONSENSE, str(error)) from None
    if not isinstance(reply, dict):
        raise ServerFault(Cause.NONSENSE, response.text)
    return reply


def _unreachable(error: BaseException | None) -> Cause:
    if isinstance(error, httpx2.ProxyError):
        return Cause.PROXY
    if not isinstance(error, httpx2.TransportError):
        return Cause.NONSENSE
    root: BaseException | None = error if isinstance(error, httpx2.ConnectError) else None
    while root and not isinstance(root, ssl.SSLError):
        root = root.__cause__ or root.__context__
    return Cause.UNTRUSTED if root and not isinstance(root, ssl.SSLEOFError) else Cause.SILENT


def _error_within(reply: dict[str, Any]) -> object:
    """A gateway that has already sent 200 reports a failure in the body, with the true status as its code."""
    match reply:
        case {"choices": [{"error": error}, *_]}:
            return error
        case {"error": error} if not reply.get("choices") and not reply.get("data"):
            return error
    return None
