"""Programs for child processes. Those that play the bot print what a player would have seen."""

import asyncio
import os
import resource
import secrets
import signal
from types import SimpleNamespace

import sqlalchemy as sa
from langgraph.graph import StateGraph

import engine.agent.graph
import engine.queue.runner
from bot.discord.courier import Courier
from bot.terminal.operations import _serve
from bot.terminal.output import start
from engine.agent.job import State as GraphState
from engine.agent.nodes import fit, understand
from engine.app import Role, open_app
from engine.shop.orders import Order
from engine.shop.shop import open_shop
from engine.storage.records import Player
from engine.storage.tables import offers
from tests.support.crash_child import merchant, say
from tests.support.helpers import ALICE, SERVER, eventually

REPLY = 1  # The id of the message that acknowledges the order.


class _Discord:
    """Stands in for the client, a channel, a message and an interaction at once."""

    channel_id = 7

    def __init__(self, message_id=REPLY):
        self.id = self.message_id = message_id
        self.response = SimpleNamespace(send_message=self.edit, is_done=lambda: False)
        self.edit_original_response = self.edit

    def is_expired(self):
        return False

    def get_partial_messageable(self, _channel_id):
        return self

    def get_partial_message(self, message_id):
        return _Discord(message_id)

    async def send(self, _content, nonce, **message):
        # Discord answers a repeated nonce with the first message.
        return await _Discord(int.from_bytes(nonce.encode()) % 2**61).edit(**message)

    async def edit(self, **message):
        [embed] = message.get("embeds") or [message["embed"]]
        say("shown", self.id, embed.title)
        return self


def bot(request=None):
    """Takes an order, if there is one, and runs until everything is finished and shown."""

    async def serve():
        async with open_app(start(), Role.WORKER) as app:
            courier = Courier(_Discord(), app.shop, paintings_follow=False)
            if request:
                ticket = await app.shop.intake.place(
                    Order(ALICE, request, 300), channel_id=_Discord.channel_id
                )
                await courier.acknowledge(_Discord(), ticket)
            await app.drain()

            async def all_shown():
                await courier.deliver()
                return not await app.shop.outbox.due([], 1)

            await eventually(all_shown)
            await courier.stop()

    asyncio.run(serve())


def buy(offer_id):
    async def press():
        async with open_shop(start()) as shop:
            await shop.offers.buy(ALICE, offer_id)

    asyncio.run(press())


def market(open_orders):
    """A bot whose customers never stop ordering, each under a new name, and buy whatever is offered."""

    async def order(shop):
        while True:
            for _ in range(open_orders - len(await shop.commissions.unfinished())):
                player = Player(SERVER, secrets.token_hex(8))
                request = secrets.choice(["a sword", "surprise me 7"])
                at_once = secrets.randbelow(4) == 0
                ticket = await shop.intake.place(Order(player, request, 300, buy_at_once=at_once))
                say("acknowledged", ticket.commission.id, player.user)
            await asyncio.sleep(0.05)

    async def buy_all(shop):
        while True:
            for row in await shop.database.rows(offers.select().where(offers.c.state == "offered")):
                offer = await shop.offers.get(row.id)
                say("buying", offer.id, offer.item.name)
                await shop.offers.buy(offer.patron, offer.id)
                say("bought", offer.id)
            await asyncio.sleep(0.05)

    async def serve():
        async with open_app(start(), Role.WORKER) as app, asyncio.TaskGroup() as customers:
            customers.create_task(order(app.shop))
            customers.create_task(buy_all(app.shop))

    _serve(serve)


def gateway():
    async def serve():
        async with open_app(start(), Role.GATEWAY):
            await asyncio.Event().wait()

    asyncio.run(serve())


def merchant_with_room_for(size, *arguments):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    merchant(*arguments)


def worker_with_other_node_names():
    """An older version, whose checkpoints point at a node that the present one lacks."""

    def older_graph(checkpointer):
        graph = StateGraph(GraphState).add_sequence([("old_read", understand.run), ("old_fit", fit.run)])
        return graph.set_entry_point("old_read").compile(checkpointer)

    engine.agent.graph.VERSION -= 1
    engine.queue.runner.build_graph = older_graph
    merchant("worker", "--drain")


def upgrade_and_die(statement):
    @sa.event.listens_for(sa.Engine, "after_cursor_execute")
    def die(_connection, _cursor, executed, *_):
        if statement in executed:
            os.kill(os.getpid(), signal.SIGKILL)

    merchant("inventory")
