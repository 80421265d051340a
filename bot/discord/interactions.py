"""What every command and button needs: who is asking, whether they may, and one way to answer."""

import asyncio
import io
import logging
from collections.abc import Awaitable
from typing import Any, TypeAlias, TypeVar

import discord
from discord import app_commands

from bot.discord.cards import offer_card
from bot.discord.client import ShopClient
from bot.discord.markup import RED, notice, plain
from engine.errors import MerchantError, Refusal, StorageError
from engine.shop.orders import Order, Talk
from engine.storage.records import Offer, Player

log = logging.getLogger(__name__)

_PATIENCE = 2.0  # Of the three seconds that Discord allows.

Result = TypeVar("Result")
Interaction: TypeAlias = discord.Interaction[ShopClient]
Command: TypeAlias = app_commands.Command[Any, ..., None]


def player_of(interaction: Interaction, member: discord.abc.User | None = None) -> Player:
    """The caller, or the member whom they named."""
    if interaction.guild_id is None:
        raise Refusal("I trade only at my stall. Find me in a server, not in a direct message.")
    if member and member.bot:
        raise Refusal("Bots have no pockets.")
    return Player(interaction.guild_id, str((member or interaction.user).id))


async def game_master(interaction: Interaction) -> Player:
    """Checked on every use: a server can override a command's default permissions."""
    player = player_of(interaction)
    if not interaction.permissions.manage_guild:
        role = (await interaction.client.shop.servers.rules(player.server)).gm_role
        if not (role and isinstance(interaction.user, discord.Member) and interaction.user.get_role(role)):
            raise Refusal(
                "Only a game master may do that: someone with Manage Server or the game master role."
            )
    return player


async def in_time(interaction: Interaction, work: Awaitable[Result]) -> Result:
    """Asks Discord for more time if a write is slow. A player told "no response" would only pay twice."""
    task = asyncio.ensure_future(work)
    if not (await asyncio.wait([task], timeout=_PATIENCE))[0]:
        await interaction.response.defer(thinking=True)
    return await task


async def take_order(interaction: Interaction, job: Order | Talk) -> None:
    """Acknowledges only what is committed."""
    placing = interaction.client.shop.intake.place(job, channel_id=interaction.channel_id)
    await interaction.client.courier.acknowledge(interaction, await in_time(interaction, placing))


async def show_copies(interaction: Interaction, offers: list[Offer]) -> None:
    """Private copies, with buttons that work like the originals."""
    for offer in offers:
        await respond(interaction, **(await offer_card(interaction.client.shop, offer)).for_send())


async def respond(
    interaction: Interaction, embed: discord.Embed, *, public: bool = False, **more: Any
) -> None:
    send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
    await send(embed=embed, ephemeral=not public, **more)


async def respond_with_file(interaction: Interaction, text: str, filename: str, content: bytes) -> None:
    if len(content) > interaction.filesize_limit:
        raise Refusal("That file is too large for Discord. The operator can write it with `merchant export`.")
    await respond(interaction, notice(text), file=discord.File(io.BytesIO(content), filename))


async def report_error(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError | app_commands.CheckFailure):
        error = error.__cause__ or error
    if isinstance(error, StorageError):
        log.error("%s", error)
        message = (
            "I cannot open my ledger just now. Try again in a moment, and tell the operator if it lasts."
        )
    elif isinstance(error, MerchantError):
        message = str(error)
    elif isinstance(error, app_commands.TransformerError):
        message = "I cannot find that member, role or channel on this server."
    else:
        log.error("An interaction failed", exc_info=error)
        message = "Something broke on my side. The operator's log has the cause."
    try:
        await respond(interaction, notice(plain(message, 4000), colour=RED))
    except discord.HTTPException as refused:
        log.warning("Discord did not take an error message: %s", refused)
