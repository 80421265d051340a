"""Picks the little of a player's window that a request needs. A CPU takes a minute to read all of it."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from engine.agent.job import Exchange, Job, Previous
from engine.intent.reading import read_request
from engine.text import fold, shorten

_TALK_EXCHANGES = 3


async def previous_item(job: Job) -> Previous | None:
    """The item that the request builds on. An unrelated request gets none, so nothing drags it."""
    made = [exchange for exchange in reversed(await job.desk.window()) if exchange.item]
    exchange = await job.desk.reworked() or _referred_to(job, made)
    if exchange is None or exchange.item is None:
        return None
    # "The same but faster" has no theme of its own, so go back to the request that it followed.
    earlier = dropwhile(lambda other: other.item != exchange.item, made)
    themes = (other.request for other in earlier if not read_request(job.catalog, other.request).follows_up)
    return Previous(
        request=shorten(next(themes, exchange.request), 80),
        name=exchange.item.name,
        description=exchange.item.description,
        prototype=exchange.item.prototype,
        bonus_gold={str(stat): gold for stat, gold in exchange.item.bonus_gold.items()},
    )


def _referred_to(job: Job, newest_first: list[Exchange]) -> Exchange | None:
    reading = job.reading
    made = [(exchange, exchange.item) for exchange in newest_first if exchange.item]
    # "Frost Axe" in a new request is more likely a description than an item's name.
    may_name = reading.follows_up or not reading.named
    found = [
        e for e, item in made if may_name and len(item.name) > 5 and fold(item.name) in fold(job.request)
    ]
    if reading.follows_up:
        found += [exchange for exchange, item in made if item.prototype in reading.in_passing]
        found += newest_first
    return next(iter(found), None)


def worth_recalling(window: Sequence[Exchange], request: str) -> list[Exchange]:
    """For talk: the latest exchanges, and the older one that shares most words with the request."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w{4,}", fold(text)))

    def overlap(exchange: Exchange) -> int:
        return len(words(request) & words(f"{exchange.request} {exchange.reply}"))

    older = [exchange for exchange in window[:-_TALK_EXCHANGES] if overlap(exchange)]
    return [*sorted(older, key=overlap)[-1:], *window[-_TALK_EXCHANGES:]]
