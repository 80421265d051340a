"""Picks the little of a player's window that a request needs. A CPU takes a minute to read all of it."""

import re
from collections.abc import Sequence

from engine.agent.job import Exchange, Job, Previous
from engine.text import fold, shorten

_TALK_EXCHANGES = 3


async def previous_item(job: Job) -> Previous | None:
    """The item that the request builds on. An unrelated request gets none, so nothing drags it."""
    exchange = await job.desk.reworked()
    if exchange is None:
        made = [entry for entry in reversed(await job.desk.window()) if entry.item]
        by_name = (e for e in made if e.item and _is_named(e.item.name, job))
        exchange = next(by_name, None)
        if exchange is None and job.reading.follows_up:
            mentioned = (e for e in made if e.item and e.item.prototype in job.reading.suggested)
            same_kind = (e for e in made if e.item and e.item.prototype in job.reading.named)
            exchange = next(mentioned, None) or next(same_kind, None) or next(iter(made), None)
    if exchange is None or exchange.item is None:
        return None
    return Previous(
        request=shorten(exchange.request, 100),
        name=exchange.item.name,
        description=exchange.item.description,
        prototype=exchange.item.prototype,
        bonus_gold={str(stat): gold for stat, gold in exchange.item.bonus_gold.items()},
    )


def _is_named(name: str, job: Job) -> bool:
    # "Frost Axe" in a new request is more likely a description than a reference.
    return (
        (job.reading.follows_up or not job.reading.named)
        and len(name) > 5
        and fold(name) in fold(job.request)
    )


def worth_recalling(window: Sequence[Exchange], request: str) -> list[Exchange]:
    """For talk: the latest exchanges, and the older one that shares most words with the request."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w{4,}", fold(text)))

    def overlap(exchange: Exchange) -> int:
        return len(words(request) & words(f"{exchange.request} {exchange.reply}"))

    older = [exchange for exchange in window[:-_TALK_EXCHANGES] if overlap(exchange)]
    return [*sorted(older, key=overlap)[-1:], *window[-_TALK_EXCHANGES:]]
