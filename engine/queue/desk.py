"""Connects one run of the graph to the shop."""

import asyncio
from collections.abc import Sequence

from engine.agent.job import Exchange
from engine.art.painter import Painter
from engine.items.item import Item
from engine.shop.inventories import Browse
from engine.shop.shop import Shop
from engine.storage.records import Commission


class ShopDesk:
    def __init__(self, shop: Shop, painter: Painter | None, run: Commission) -> None:
        self.answered = asyncio.Event()
        self.deadline: asyncio.Timeout | None = None
        self._shop = shop
        self._painter = painter
        self._run = run

    async def window(self) -> Sequence[Exchange]:
        messages = await self._shop.memory.window(self._run.patron)
        pairs = zip(messages[::2], messages[1::2], strict=True)
        return [Exchange(request.content, reply.content, reply.item) for request, reply in pairs]

    async def reworked(self) -> Exchange | None:
        offer = await self._shop.commissions.get(self._run.reworks) if self._run.reworks else None
        return Exchange(offer.request, "", offer.item) if offer else None

    async def belongings(self) -> str:
        """The newest few items, and any of the rest that the player speaks of."""
        run, shop = self._run, self._shop
        character = next(c for c in await shop.characters.known(run.patron) if c.id == run.character_id)
        page = await shop.inventories.page(character, Browse(), 0, 200)
        request = run.request.casefold()
        items = [owned.item for owned in page.items]
        items.sort(key=lambda item: (item.name.casefold() not in request, item.prototype not in request))
        owned = (
            ", ".join(f"{item.name} ({item.rarity} {item.prototype})" for item in items[:5]) or "nothing yet"
        )
        more = f" and {page.total - 5} more" if page.total > 5 else ""
        purse = f"has {character.gold} gold and " if (await shop.servers.rules(run.server)).purses else ""
        return f"The customer, {character.name}, {purse}owns {owned}{more}."

    async def report(self, note: str) -> None:
        await self._shop.runs.report(self._run, note)

    async def offer(self, item: Item) -> None:
        await self._shop.runs.offer(self._run, item)
        if self.deadline and not self.deadline.expired():
            self.deadline.reschedule(None)  # The painter has a limit of its own.
        self.answered.set()

    async def answer(self, reply: str) -> None:
        await self._shop.runs.answer(self._run, reply)
        self.answered.set()

    async def paint(self, item: Item) -> None:
        if self._painter and (png := await self._painter.paint(self._run.id, item)):
            await self._shop.runs.add_painting(self._run, png)
