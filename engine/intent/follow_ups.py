"""Picks the little of a player's window that a request needs. A CPU takes a minute to read all of it."""

import re
from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from engine.intent.reading import Reading, read_request
from engine.items.catalog import Catalog
from engine.items.item import Item
from engine.text import fold, shorten

_TALK_EXCHANGES = 3


class Exchange(NamedTuple):
    request: str
    reply: str
    item: Item | None


def theme_of(catalog: Catalog, window: Sequence[Exchange], exchange: Exchange) -> str:
    """Since "the same but faster" has no theme of its own, goes back to the request that it followed."""
    earlier = dropwhile(lambda other: other.item != exchange.item, reversed(window))
    themes = (e.request for e in earlier if e.item and not read_request(catalog, e.request).follows_up)
    return shorten(next(themes, exchange.request), 80)


def referred_to(request: str, reading: Reading, window: Sequence[Exchange]) -> Exchange | None:
    """An unrelated request gets none, so nothing drags it."""
    made = [(exchange, exchange.item) for exchange in reversed(window) if exchange.item]
    # "Frost Axe" in a new request is more likely a description than an item's name.
    may_name = reading.follows_up or not reading.named
    found = [e for e, item in made if may_name and len(item.name) > 5 and fold(item.name) in fold(request)]
    if reading.follows_up:
        found += [e for e, item in made if item.prototype in reading.in_passing] + [e for e, _ in made]
    return next(iter(found), None)


def worth_recalling(window: Sequence[Exchange], request: str) -> list[Exchange]:
    """For talk: the latest exchanges, and the older one that shares most words with the request."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w{4,}", fold(text)))

    def overlap(exchange: Exchange) -> int:
        return len(words(request) & words(f"{exchange.request} {exchange.reply}"))

    older = [exchange for exchange in window[:-_TALK_EXCHANGES] if overlap(exchange)]
    return [*sorted(older, key=overlap)[-1:], *window[-_TALK_EXCHANGES:]]
