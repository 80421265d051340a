"""Picks the little of a player's window that a request needs. A CPU takes a minute to read all of it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.intent.exact import Exact
from engine.intent.intent import Intent
from engine.intent.reader import Reading
from engine.items.item import Item
from engine.text import fold

_TALK_EXCHANGES = 3


class Exchange(NamedTuple):
    request: str
    reply: str
    item: Item | None
    intent: Intent | None = None  # These two are known while the offer is on record.
    budget: int | None = None


def referred_to(exact: Exact, reading: Reading, window: Sequence[Exchange]) -> Exchange | None:
    """The order that a request builds on. An unrelated request gets none, so nothing drags it."""
    made = [(exchange, exchange.item) for exchange in reversed(window) if exchange.item]
    # "Frost Axe" in a new request is more likely a description than an item's name.
    may_name, text = reading.follows or reading.kind_open, fold(exact.naming.rest)
    found = [e for e, item in made if may_name and len(item.name) > 5 and fold(item.name) in text]
    renames = exact.naming.keep or exact.naming.renew
    if (
        renames
        or reading.follows == "companion"
        or (reading.follows and (reading.kind_open or exact.refers_back))
    ):
        found += [e for e, item in made if item.prototype in exact.kinds] + [e for e, _ in made]
    return next(iter(found), None)


def worth_recalling(window: Sequence[Exchange], request: str) -> list[Exchange]:
    """For talk: the latest exchanges, and the older one that shares most words with the request."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w{4,}", fold(text)))

    def overlap(exchange: Exchange) -> int:
        return len(words(request) & words(f"{exchange.request} {exchange.reply}"))

    older = [exchange for exchange in window[:-_TALK_EXCHANGES] if overlap(exchange)]
    return [*sorted(older, key=overlap)[-1:], *window[-_TALK_EXCHANGES:]]
