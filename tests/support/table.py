"""A simulated Discord server with the real bot, queue, graph and database behind it."""

from contextlib import AsyncExitStack, asynccontextmanager

import discord
import simcord

from bot.discord.bot import MerchantBot
from engine.app import Role
from engine.errors import MerchantError
from engine.storage.records import Player
from tests.support.helpers import eventually


def text_of(message):
    """Everything that a message's embeds say."""
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    return "\n".join(filter(None, parts))


def said(result):
    return "\n".join(text_of(message) for message in (result.response, *result.followups) if message)


def buttons(message):
    return {button["label"]: button for row in message.components for button in row["components"]}


class Table:
    def __init__(self, env, app, couriers):
        self.env, self.app, self._couriers = env, app, couriers
        self.guild = env.create_guild("The Rusty Flagon")
        self.market = self.guild.create_text_channel("market")
        self.managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.alice, self.bob = (self.guild.add_member(env.create_user(name)) for name in ("alice", "bob"))
        self.gm = self.guild.add_member(env.create_user("gm"), roles=[self.managers])

    @property
    def shop(self):
        return self.app.shop

    def player(self, member):
        return Player(self.guild.id, str(member.id))

    async def start_delivering(self):
        # Outside the bot's own scope, which simcord waits to fall idle, but still on its fake Discord.
        with self.env.time_context():
            await self._couriers.enter_async_context(self.env.bot.delivering())

    @asynccontextmanager
    async def paused_deliveries(self):
        await self._couriers.aclose()
        yield
        await self.start_delivering()

    async def restart(self, start_app):
        """A new process, which has lost every interaction token."""
        await self._couriers.aclose()
        self.app = await start_app(Role.WORKER)
        await self.env.restart_bot(MerchantBot(self.app, shard_count=1))
        await self.start_delivering()

    async def slash(self, member, command, /, **options):
        return await member.slash(self.market, command, **options)

    async def idle(self):
        """Waits until every commission is finished and shown."""

        async def nothing_left():
            return not await self.shop.commissions.unfinished() and not await self.shop.outbox.due([], 1)

        await eventually(nothing_left)
        await self.env.settle()

    async def offer(self, member, request="a fast sword", budget=200):
        result = await self.slash(member, "commission", request=request, budget=budget)
        await self.idle()
        return result.response

    async def press(self, member, message, label):
        """Presses the button whose label begins so."""
        return await member.click(
            message, label=next(name for name in buttons(message) if name.startswith(label))
        )

    async def own(self, member, request="a fast sword", budget=200):
        """Commissions and buys an item, and returns its id."""
        offer = await self.offer(member, request, budget)
        await self.press(member, offer, "Buy")
        return offer.embeds[0].footer.text.split()[-1]

    async def gold(self, member):
        return (await self.shop.characters.get(self.player(member))).gold


@asynccontextmanager
async def open_table(app):
    async with (
        simcord.run(MerchantBot(app, shard_count=1), settle_timeout=30) as env,
        AsyncExitStack() as couriers,
    ):
        table = Table(env, app, couriers)
        await table.start_delivering()
        yield table
        # simcord also records the refusals that the bot has already shown to a player.
        assert [error for error in env.errors if not isinstance(error.__cause__, MerchantError)] == []
