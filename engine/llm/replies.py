"""One shape for the many ways in which servers and models word a reply."""

import json
import re
import secrets
from dataclasses import dataclass
from typing import Any, TypedDict

from engine.errors import SetupError

_THOUGHTS = re.compile(r"^.*</think>|<think>.*$", re.DOTALL)
THINKING_ADVICE = (
    "The model spends all its tokens on thinking. Turn that off with MERCHANT_LLM_EXTRA_BODY="
    """'{"chat_template_kwargs": {"enable_thinking": false}, "reasoning_effort": "none"}'."""
)


class ModelError(SetupError):
    """The model cannot deliver, and asking again will not help. Players may read the message."""


class BadTurn(Exception):
    """This reply is of no use, but the next may be."""


class Call(TypedDict):
    id: str
    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Reply:
    text: str  # Never holds the model's thoughts.
    answer: dict[str, Any] | None  # The JSON object that it gave.
    calls: list[Call]

    def field(self, name: str) -> Any:
        if self.answer is None:
            raise BadTurn("its answer was not the JSON asked for")
        return self.answer.get(name)


def new_call(name: str, arguments: dict[str, Any]) -> Call:
    # Servers send empty or repeated ids, and Mistral's template takes only nine alphanumerics.
    return Call(id=secrets.token_hex(5)[:9], name=name, arguments=arguments)


def normalise(body: Any) -> Reply:
    try:
        choice = body["choices"][0]
        message = choice["message"]
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        reasoning = str(message.get("reasoning_content") or message.get("reasoning") or "")
        text = _THOUGHTS.sub("", content).strip()
        native = [call["function"] for call in message.get("tool_calls") or []]
    except (LookupError, TypeError, AttributeError) as error:
        raise BadTurn("the server sent no answer") from error

    cut_off = choice.get("finish_reason") == "length"
    if cut_off and not text and not native and (reasoning.strip() or "<think>" in content):
        raise ModelError(THINKING_ADVICE)
    # Where the answer is filed under reasoning, drafts may come before it.
    objects = _json_objects(text) if text or native else _json_objects(reasoning)[-1:]
    calls = [call for described in native or objects if (call := _as_call(described))]
    if not calls and (native or not (text or objects)):
        raise BadTurn("its tool call could not be read" if native else "its reply was empty")
    return Reply(text, objects[0] if objects else None, calls)


def _json_objects(text: str) -> list[dict[str, Any]]:
    decoder = json.JSONDecoder(strict=False)
    text = text[:20_000]
    objects = []
    position = 0
    while (position := text.find("{", position)) >= 0:
        try:
            found, position = decoder.raw_decode(text, position)
            # A lone surrogate, from half an escaped emoji, could be neither stored nor sent back.
            objects.append(json.loads(json.dumps(found, ensure_ascii=False).encode(errors="replace")))
        except (ValueError, RecursionError):
            position += 1
    return objects


def _as_call(described: Any) -> Call | None:
    if isinstance(described, dict):
        described = described.get("function", described) if "name" not in described else described
    if not isinstance(described, dict) or not isinstance(described.get("name"), str):
        return None
    arguments = described.get("arguments", described.get("parameters"))
    objects = _json_objects(arguments if isinstance(arguments, str) else json.dumps(arguments))
    return new_call(described["name"], objects[0]) if objects else None
