"""What the writer is asked: a constant prefix, which a server caches, and then a few tokens about one item."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from data import FOLDER
from engine.text import fold, one_line

NAME_LIMIT = 40
LORE_LIMIT = 220
_TRAIT_WORDS = 10  # Each word read costs the default model about 35 ms.


@dataclass(frozen=True)
class Brief:
    """All that the writer knows: the finished item and the player's words."""

    kind: str
    rarity: str
    request: str
    traits: Mapping[str, str] = field(default_factory=dict)  # Each one's name and what it does, in few words.
    good_at: str = ""  # In a word, such as "speed".
    earlier_request: str = ""  # What `request` changes, in a rework.
    known_lore: str = ""
    name: str = ""  # Already fixed, by the player or by an earlier offer.


@dataclass(frozen=True)
class Words:
    name: str
    lore: str


SCHEMA = {
    "type": "object",
    "properties": {
        "name": {"type": "string", "minLength": 3, "maxLength": NAME_LIMIT},
        "lore": {"type": "string", "minLength": 20, "maxLength": LORE_LIMIT},
    },
    "required": ["name", "lore"],
    "additionalProperties": False,
}


@cache
def _texts() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "writer.toml").read_text(encoding="utf-8-sig"))


def examples() -> list[tuple[Brief, Words]]:
    return [
        (
            Brief(**{key: value for key, value in entry.items() if key not in ("name", "lore")}),
            Words(entry["name"], entry["lore"]),
        )
        for entry in _texts()["examples"]
    ]


def cue() -> str:
    return str(_texts()["cue"])


def messages(brief: Brief) -> list[dict[str, Any]]:
    """All but the last are the same in every call, whatever the player, catalog or persona."""
    turns = [("system", _texts()["system"])]
    for example, words in examples():
        turns += [("user", _question(example)), ("assistant", as_answer(words))]
    turns.append(("user", f"{_question(brief)}\n{cue()}"))
    return [{"role": role, "content": content} for role, content in turns]


def _question(brief: Brief) -> str:
    powers = "; ".join(f"{name} ({_gist(text)})" if text else name for name, text in brief.traits.items())
    order = f"{brief.earlier_request}. Now: {brief.request}" if brief.earlier_request else brief.request
    lines = [
        f"Item: {brief.rarity} {brief.kind}" + (f", for {brief.good_at}" if brief.good_at else ""),
        f"Powers: {powers or 'none'}",
        brief.name and f"Name: {brief.name}",
        brief.known_lore and f"Known lore: {brief.known_lore}",
        f"Order: {order}",
        brief.known_lore and "Retell the known lore.",
        _language_line(order),
    ]
    text = "\n".join(one_line(line) for line in lines if line)
    # Servers read <|im_end|>, [INST] and the like as control tokens, even inside a message.
    return text.translate(str.maketrans("<>[]", "‹›()"))


def as_answer(words: Words) -> str:
    return json.dumps({"name": words.name, "lore": words.lore}, ensure_ascii=False, separators=(",", ":"))


def _gist(rules: str) -> str:
    """The start of what a trait does, without the figures that a model would repeat."""
    sentence = re.split(r"[.;](?:\s|$)", rules)[0]
    return " ".join([word for word in sentence.split() if not re.search(r"\d", word)][:_TRAIT_WORDS])


def _language_line(text: str) -> str:
    words = re.findall(r"\w+", fold(text))
    likeliest = max(
        _texts()["languages"], key=lambda entry: sum(words.count(fold(word)) for word in entry["words"])
    )
    return str(likeliest["line"])
