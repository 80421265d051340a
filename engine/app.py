"""Builds the shop, the model, the graph and the queue, once, for any front door."""

import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from engine.agent.graph import build_graph
from engine.agent.mcp.client import open_mcp_client
from engine.agent.modes import Modes
from engine.agent.nodes import Nodes
from engine.agent.samples import warm_up
from engine.art.painter import Painter
from engine.errors import MerchantError
from engine.llm.client import Model
from engine.queue.checkpoints import Checkpoints, open_checkpoints
from engine.queue.presence import Presence
from engine.queue.runner import Runner
from engine.queue.service import Queue, Role, open_queue
from engine.queue.workers import Workers
from engine.settings import Settings
from engine.shop.shop import Shop, open_shop
from engine.storage.records import TERMINAL, Player

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class App:
    settings: Settings
    shop: Shop
    queue: Queue
    workers: Workers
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
        async with open_mcp_client(settings.mcp_config) as mcp:
            yield Nodes(model, Modes(settings), mcp)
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
        workers = Workers(shop.database)
        presence = Presence(workers, settings.home)
        graph = build_graph(agent, checkpoints.saver)
        runner = Runner(shop, agent.model, graph, checkpoints, painter, settings.deadline, presence.id)
        queue = await stack.enter_async_context(open_queue(settings, runner, presence, role))
        yield App(settings, shop, queue, workers, agent, checkpoints)
