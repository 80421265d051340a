"""Reads a request against the catalog's words, so that the model decides only what they leave open."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from data import FOLDER
from engine.items.catalog import Catalog
from engine.text import fold

NONE = "none"  # Stands where a prototype would, for anything that the shop does not sell.
_INTENTS = ("wanted", "unwanted", "in_passing")
_CLAUSE_END = re.compile(r"[,.;:!?()，。]| - ")
_SPACED_SCRIPTS_END = "\u2000"  # Past here lie Chinese, Japanese and emoji, which have no gaps between words.


class Mention(NamedTuple):
    start: int
    end: int
    meaning: str


@dataclass(frozen=True)
class Reading:
    named: list[str]  # Prototypes that are asked for by name or alias.
    hinted: list[str]  # Those with the most hints, with NONE if other goods are named too.
    in_passing: list[str]
    possible: list[str]  # All that the request does not rule out.
    likely: list[str]  # Those that suit it, with NONE if it may want no gear at all.
    not_sold: bool
    stressed: list[str]
    follows_up: bool
    wants_companion: bool  # A piece to go with the previous item, rather than a new version of it.
    language_line: str  # Asks for an answer in the request's language, unless that is English or unknown.


def read_request(catalog: Catalog, request: str) -> Reading:
    text = fold(request)
    words = _language()
    meant = [(mention.meaning, _intent(text, mention.start)) for mention in _mentions(catalog, text)]
    wanted, unwanted, in_passing = (
        _unique(key for key, how in meant if how == intent) for intent in _INTENTS
    )
    named = [key for key in wanted if key != NONE]
    in_passing = [key for key in in_passing if key != NONE]
    stressed = [stat for stat in catalog.stats if _affirmed(catalog.stats[stat].words, text)]

    categories = [name for name in catalog.CATEGORIES if _affirmed(words.get(name, []), text)]
    possible = [
        key
        for key, entry in catalog.prototypes.items()
        if key not in unwanted and (entry.category in categories or not categories)
    ] or list(catalog.prototypes)
    likely = [
        key for key in possible if not stressed or set(stressed) & set(catalog.improvable(key))
    ] or possible
    hints = {key: _count_affirmed(catalog.prototypes[key].hints, text) for key in likely}
    hinted = [key for key, count in hints.items() if count == max(hints.values()) > 0]
    wants_gear = bool(categories) or _affirmed(words["gear"], text)
    wants_companion = _affirmed(words["companion"], text) or (
        wants_gear and bool(hinted) and _affirmed(words["follow_up"], text)
    )
    compares = not (named or hinted or in_passing) and _affirmed(words["comparing"], text)
    asks_only_for_other_goods = NONE in wanted and not (wants_gear or hinted)
    replaces = _affirmed(words["replacing"], text) or not stressed
    if in_passing and replaces and not (wants_gear or wants_companion):
        likely = in_passing  # "My boots wore out" asks for boots.
    if NONE in wanted or not (wants_gear or stressed or in_passing):
        likely = [*likely, NONE]
    return Reading(
        named=named,
        hinted=[*hinted, NONE] if hinted and NONE in wanted else hinted,
        in_passing=in_passing,
        possible=possible,
        likely=likely,
        not_sold=not named and (_affirmed(words["services"], text) or asks_only_for_other_goods),
        stressed=stressed,
        wants_companion=wants_companion,
        follows_up=compares or wants_companion or _affirmed(words["follow_up"], text),
        language_line=_language_line(text),
    )


def kinds_in(catalog: Catalog, text: str) -> list[Mention]:
    """Each place where folded text uses a prototype's name or alias."""
    return _find(catalog.names, text)


@cache
def _language() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "language.toml").read_text(encoding="utf-8-sig"))


@lru_cache(maxsize=512)
def _pattern(words: tuple[str, ...], ending: str = "") -> re.Pattern[str]:
    def one(word: str) -> str:
        stem = re.escape(word.removesuffix("*")).replace(r"\ ", "[ _-]")
        if word[:1] > _SPACED_SCRIPTS_END:
            return f"({stem})"
        return rf"\b({stem})" + (r"\w*" if word.endswith("*") else rf"{ending}(?!\w)")

    longest_first = sorted(map(fold, words), key=len, reverse=True)
    return re.compile("|".join(map(one, longest_first)) or "(?!)")


def _find(meanings: dict[str, str], text: str) -> list[Mention]:
    ordered = sorted(meanings, key=len, reverse=True)
    found = _pattern(tuple(ordered), "(?:s|(?<=[sxzh])es)?").finditer(text)
    return [Mention(*match.span(), meanings[ordered[(match.lastindex or 1) - 1]]) for match in found]


def _mentions(catalog: Catalog, text: str) -> list[Mention]:
    found = _find({fold(word): NONE for word in _language()["not_sold"]} | catalog.names, text)
    if not any(mention.meaning != NONE for mention in found):
        found = sorted(found + _misspellings(catalog, text))
    # In a compound such as "boot knife", the last word is the thing.
    starts = {mention.start for mention in found}
    return [m for m in found if not (m.end + 1 in starts and text[m.end] in " -")]


def _misspellings(catalog: Catalog, text: str) -> list[Mention]:
    """Swapped, doubled or unstressed letters, and a lost one in a long name. More would catch real words."""
    known = _spellings(tuple(catalog.names.items()))
    found = []
    for match in re.finditer(r"\w{4,}", text):
        word = match[0]
        if _pattern(tuple(_language()["not_misspelt"]), "s?").fullmatch(word):
            continue
        swaps = (word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(1, len(word) - 1))
        if key := next(filter(None, map(known.get, (word, *map(_blur, (word, *swaps))))), None):
            found.append(Mention(*match.span(), key))
    return found


def _blur(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word[:4] + re.sub(r"[aeiou](?=.)", "e", word[4:]))


@lru_cache(maxsize=64)
def _spellings(names: tuple[tuple[str, str], ...]) -> dict[str, str]:
    shortened = {
        name[:i] + name[i + 1 :]: key for name, key in names if len(name) > 8 for i in range(1, len(name))
    }
    return shortened | {_blur(name): key for name, key in names if len(name) > 4}


def _intent(text: str, position: int) -> str:
    clause = _CLAUSE_END.split(text[:position])[-1]
    cues = [
        (match.end(), len(match[0]), intent)
        for intent in _INTENTS
        for match in _pattern(tuple(_language()[intent])).finditer(clause)
    ]
    return max(cues)[2] if cues else "wanted"


def _affirmed(words: list[str], text: str) -> bool:
    return _count_affirmed(words, text) > 0


def _count_affirmed(words: list[str], text: str) -> int:
    """How often the text uses one of the words, other than just after a "not"."""
    unwanted = _pattern(tuple(_language()["unwanted"]))
    lead_ins = (
        _CLAUSE_END.split(text[: match.start()])[-1].split(" but ")[-1].split()[-3:]
        for match in _pattern(tuple(words), "s?").finditer(text)
    )
    return sum(not unwanted.search(" ".join(lead_in)) for lead_in in lead_ins)


def _language_line(text: str) -> str:
    likeliest = max(
        _language()["languages"], key=lambda entry: len(_pattern(tuple(entry["words"])).findall(text))
    )
    return str(likeliest["line"])


def _unique(keys: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(keys))
