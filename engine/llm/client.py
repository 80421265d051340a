"""The client of an OpenAI-compatible server, with the one retry policy."""

import asyncio
import json
import logging
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import openai
from pydantic import SecretStr

from engine.llm.connection import openai_client
from engine.llm.embedded.process import EmbeddedModel
from engine.llm.replies import BadTurn, ModelError, Reply, normalise
from engine.settings import Settings
from engine.text import one_line, shorten

log = logging.getLogger(__name__)

Message = dict[str, Any]
Notify = Callable[[str], Awaitable[None]]

LOADING_PATIENCE = 150.0  # Seconds that a server may take to load its model or to come back.
UNKNOWN_PATIENCE = 1.5  # One that has never answered is more likely misconfigured than restarting.
UNKNOWN_MODEL = "does not know the model. Check MERCHANT_LLM_MODEL"
_OVERFLOW = re.compile(r"context.{0,30}(size|length|window|overflow)|too (long|many tokens)", re.IGNORECASE)
_GARBLED = re.compile(r"pars(e|ing)|does not match the expected", re.IGNORECASE)


class ContextOverflow(BadTurn):
    """The prompt was too long for the server."""


class ToolsUnsupported(ModelError):
    """The server or its model takes no tools."""


class _Outage(Exception):
    def __init__(self, cause: str, patience: float) -> None:
        self.cause, self.patience = cause, patience


@dataclass
class Usage:
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    seconds: float = 0.0


async def _tell_nobody(_note: str) -> None:
    pass


class Model:
    def __init__(self, settings: Settings) -> None:
        self.usage = Usage()
        self.health = "not asked yet"
        self.name = settings.llm_model
        self.embedded = None if settings.llm_url else EmbeddedModel(settings)
        self._settings = settings
        self._slots = asyncio.Semaphore(settings.concurrency)
        self._has_answered = False
        self._takes_schemas = True
        self._down_since: float | None = None
        key = SecretStr(self.embedded.key) if self.embedded else settings.llm_key
        self._client = openai_client(settings.llm_url or "http://127.0.0.1/v1", key, settings.deadline)

    async def start(self) -> None:
        """Starts the embedded model, or starts it again if it has died."""
        if self.embedded:
            try:
                self._client.base_url = await self.embedded.url()
            except ModelError:
                self.health = "did not start"
                raise

    async def close(self) -> None:
        await self._client.close()
        if self.embedded:
            await self.embedded.stop()

    async def offered_models(self) -> list[str]:
        return [model.id for model in (await self._client.models.list(timeout=10)).data or []]

    async def ask(
        self,
        messages: list[Message],
        *,
        max_tokens: int,
        temperature: float,
        schema: dict[str, Any] | None = None,
        tools: list[dict[str, Any]] | None = None,
        notify: Notify = _tell_nobody,
    ) -> Reply:
        """One turn. Waits out an outage. Raises BadTurn for a useless reply, and ModelError to give up."""
        body: dict[str, Any] = {"messages": messages, "max_tokens": max_tokens, "temperature": temperature}
        if tools:
            body |= {"tools": tools, "tool_choice": "required"}
        elif schema and self._takes_schemas:
            described = {"name": "answer", "strict": True, "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": described}
        pause = 0.25
        while True:
            await self.start()
            try:
                async with self._slots:
                    return normalise(await self._post(body))
            except _Outage as outage:
                # One clock for all, so a long outage does not cost each commission the full patience.
                if self._down_since is None or outage.cause != self.health:
                    self._down_since = time.monotonic()
                self.health = outage.cause
                if time.monotonic() - self._down_since > outage.patience:
                    raise ModelError(f"The model server (MERCHANT_LLM_URL) {outage.cause}.") from outage
                if pause == 0.25:
                    await notify(f"Waiting: the model server {outage.cause}")
                await asyncio.sleep(pause)
                pause = min(pause * 2, 4)

    async def _post(self, body: dict[str, Any]) -> Any:
        started = time.monotonic()
        try:
            response = await self._client.chat.completions.with_raw_response.create(
                model=await self._model_name(), **body, extra_body=self._settings.llm_extra_body
            )
        except openai.APIConnectionError as error:
            raise _Outage(
                "does not answer", LOADING_PATIENCE if self._has_answered else UNKNOWN_PATIENCE
            ) from error
        except openai.APIStatusError as error:
            raise self._classify(error.status_code, error.response.text, "tools" in body) from None
        finally:
            self.usage.seconds += time.monotonic() - started
        self._has_answered, self._down_since, self.health = True, None, "answering"
        self.usage.calls += 1
        try:
            answer = json.loads(response.text)
            counts = answer.get("usage") or {}
            self.usage.prompt_tokens += counts.get("prompt_tokens") or 0
            self.usage.completion_tokens += counts.get("completion_tokens") or 0
        except (ValueError, AttributeError, TypeError) as error:
            raise BadTurn("the server's reply was not a chat completion") from error
        if answer.get("error") and not answer.get("choices"):
            overflowed = _OVERFLOW.search(self._log_refusal(200, str(answer["error"])))
            raise (
                ContextOverflow("its context is too small")
                if overflowed
                else BadTurn("the server sent an error")
            )
        return answer

    async def _model_name(self) -> str:
        if self.name is None and not self.embedded:
            try:
                chat_models = [name for name in await self.offered_models() if "embed" not in name.lower()]
            except (openai.NotFoundError, openai.InternalServerError, AttributeError, ValueError):
                return "default"  # A server with one model may have no list, and takes any name.
            self.name = chat_models[0] if chat_models else None
        return self.name or "default"

    def _log_refusal(self, status: int, text: str) -> str:
        text = text.replace(self._client.api_key, "[key]")
        log.info("The model server said %s: %s", status, shorten(one_line(text), 300))
        return text

    def _classify(self, status: int, text: str, sent_tools: bool) -> Exception:
        text = self._log_refusal(status, text)
        if status in (429, 502, 503, 504):
            return _Outage("is loading its model" if "load" in text.lower() else "is busy", LOADING_PATIENCE)
        if status in (401, 403):
            return self._fatal("refused the key. Check MERCHANT_LLM_KEY")
        if _OVERFLOW.search(text):
            return ContextOverflow("its context is too small")
        if sent_tools and "tool" in text.lower() and (status < 500 or not _GARBLED.search(text)):
            return ToolsUnsupported(
                "The model server takes no tools with this model. Set MERCHANT_LLM_MODE=guided."
            )
        if status in (400, 422) and self._takes_schemas and re.search("response_format|json_schema", text):
            self._takes_schemas = False  # The prompt states the format too.
            return BadTurn("the server takes no JSON schema")
        if status >= 500:
            self.usage.calls += 1
            return BadTurn(f"the server failed with HTTP {status}")
        if status == 404 and "model" in text.lower():
            return self._fatal(UNKNOWN_MODEL)
        if status in (404, 405):
            return self._fatal("has no chat API there. MERCHANT_LLM_URL usually ends in /v1")
        return self._fatal(
            f"refused the request with HTTP {status}. MERCHANT_LOG_LEVEL=info shows its reason"
        )

    def _fatal(self, cause: str) -> ModelError:
        self.health = cause
        return ModelError(f"The model server {cause}.")
