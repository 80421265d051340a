"""Turns a commission's row into a job for the graph, and the graph's news into rows."""

import asyncio
from collections.abc import Callable

from engine.agent.job import Agent, Chat, Job, Listener, Making
from engine.agent.prompts import Prompts
from engine.agent.tools import ItemTools
from engine.art.painter import Painter
from engine.intent.follow_ups import Exchange
from engine.intent.intent import Intent
from engine.items.item import Item
from engine.shop.inventories import Browse
from engine.shop.shop import Shop
from engine.storage.records import Commission


class Recorder(Listener):
    def __init__(
        self,
        shop: Shop,
        painter: Painter | None,
        run: Commission,
        answered: asyncio.Event,
        tell: Callable[[str], None],
    ) -> None:
        self._shop, self._painter, self._run, self._answered, self._tell = shop, painter, run, answered, tell
        self.deadline = asyncio.timeout(None)

    async def progress(self, note: str) -> None:
        await self._shop.commissions.report(self._run, note)
        self._tell(note)

    async def offer(self, item: Item, intent: Intent) -> None:
        await self._shop.commissions.offer(self._run, item, intent.model_dump())
        if not self.deadline.expired():
            self.deadline.reschedule(None)  # The painter has a limit of its own.
        self._answered.set()

    async def answer(self, reply: str) -> None:
        await self._shop.commissions.answer(self._run, reply)

    async def paint(self, item: Item) -> None:
        if self._painter and (png := await self._painter.paint(self._run.id, item)):
            await self._shop.commissions.add_painting(self._run, png)


async def job_for(shop: Shop, agent: Agent, run: Commission, listener: Listener) -> Job:
    catalog, rules = await shop.servers.snapshot(run.catalog), await shop.servers.rules(run.server)
    messages = [] if run.loot else await shop.memory.window(run.patron)
    window = [
        Exchange(a.content, b.content, b.item) for a, b in zip(messages[::2], messages[1::2], strict=True)
    ]
    shared = (
        run.id,
        run.request,
        catalog,
        Prompts(catalog, rules.merchant_name, rules.persona),
        agent,
        listener,
        window,
    )
    if run.job == "talk":
        return Chat(*shared, await _belongings(shop, run, rules.purses))
    offer = await shop.offers.get(run.reworks) if run.reworks else None
    reworked = Exchange(offer.request, "", offer.item) if offer else None
    max_tier = None if run.loot else rules.under(catalog).max_tier
    return Making(*shared, ItemTools(catalog, run.list_budget, max_tier), reworked)


async def _belongings(shop: Shop, run: Commission, purses: bool) -> str:
    """The newest few items, and any of the rest that the player speaks of."""
    character = await shop.characters.get(run.patron, run.character)
    page, request = await shop.inventories.page(character, Browse(), 0, 200), run.request.casefold()
    items = [owned.item for owned in page.items]
    items.sort(key=lambda item: (item.name.casefold() not in request, item.prototype not in request))
    owned = ", ".join(f"{item.name} ({item.rarity} {item.prototype})" for item in items[:5]) or "nothing yet"
    more = f" and {page.total - 5} more" if page.total > 5 else ""
    purse = f"has {character.gold} gold and " if purses else ""
    return f"The customer, {character.name}, {purse}owns {owned}{more}."
