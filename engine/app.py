"""Builds the shop, the model, the graph and the queue, once, for any front door."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from engine.agent.graph import build_graph
from engine.agent.model import Model
from engine.agent.modes import Modes
from engine.agent.nodes import Nodes
from engine.agent.outside import open_outside_tools
from engine.agent.rehearsal import warm_up
from engine.art.painter import Painter
from engine.errors import MerchantError
from engine.queue.checkpoints import Checkpoints, open_checkpoints
from engine.queue.presence import Presence
from engine.queue.runner import Runner
from engine.queue.service import Queue, Role, open_queue
from engine.settings import Settings
from engine.shop.api import Shop, open_shop
from engine.shop.records import TERMINAL, Player

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class App:
    settings: Settings
    shop: Shop
    queue: Queue
    agent: Nodes
    checkpoints: Checkpoints

    async def warm_up(self) -> None:
        """A model that is not ready stops nothing: each commission tries it again."""
        try:
            await warm_up(self.agent, await self.shop.servers.catalog(TERMINAL))
        except MerchantError as error:
            log.warning("%s", error)

    async def erase(self, player: Player) -> None:
        for commission_id in await self.shop.retention.erase(player):
            await self.checkpoints.saver.adelete_thread(commission_id)


@asynccontextmanager
async def open_agent(settings: Settings) -> AsyncIterator[Nodes]:
    """Starts no model until one is asked for."""
    model = Model(settings)
    try:
        async with open_outside_tools(settings.mcp_config) as outside:
            yield Nodes(model, Modes(settings), outside)
    finally:
        await model.close()


@asynccontextmanager
async def open_app(settings: Settings, role: Role) -> AsyncIterator[App]:
    async with AsyncExitStack() as stack:
        shop = await stack.enter_async_context(open_shop(settings))
        checkpoints = await stack.enter_async_context(open_checkpoints(settings))
        agent = await stack.enter_async_context(open_agent(settings))
        painter = Painter(settings, settings.image_url) if settings.image_url else None
        if painter:
            stack.push_async_callback(painter.close)
        presence = Presence(shop.workers, settings.home)
        graph = build_graph(agent, checkpoints.saver)
        runner = Runner(shop, agent.model, graph, checkpoints, painter, settings.deadline, presence.id)
        queue = await stack.enter_async_context(open_queue(settings, runner, presence, role))
        yield App(settings, shop, queue, agent, checkpoints)
