"""Who holds a role."""

import asyncio
from typing import NamedTuple

import discord

from bot.discord.interactions import Interaction
from engine.errors import Refusal

LIST_SECONDS = 20


class Holders(NamedTuple):
    people: list[discord.Member]
    left_out: list[str]  # A sentence for each reason.


async def _members(interaction: Interaction, guild: discord.Guild) -> list[discord.Member]:
    if interaction.client.intents.members:
        # Not `guild.chunk()`: Discord allows one in 30 s, and a refused one never returns.
        return [member async for member in guild.fetch_members(limit=None)]
    # Without the intent, Discord answers only about people whom the bot can name.
    known = [int(user) for user in await interaction.client.shop.characters.players(guild.id)]
    members = []
    for batch in discord.utils.as_chunks(known, 100):
        members += await guild.query_members(user_ids=batch, limit=100, cache=False)
    return members


async def holders_of(interaction: Interaction, role: discord.Role) -> Holders:
    try:
        async with asyncio.timeout(LIST_SECONDS):
            members = await _members(interaction, role.guild)
    except (TimeoutError, discord.HTTPException) as error:
        raise Refusal(
            "Discord did not tell me who has that role, so no gold moved. Try again, or name the players."
        ) from error
    holders = [member for member in members if role.is_default() or member.get_role(role.id)]
    left_out = []
    if bots := [member.mention for member in holders if member.bot]:
        left_out.append(f"Bots have no pockets: {' '.join(bots[:20])}")
    if not interaction.client.intents.members:
        left_out.append(
            f"Anyone in {role.mention} who has never used the shop: Discord hides them from me. "
            "Mention them in `/gm pay to:`."
        )
    return Holders([member for member in holders if not member.bot], left_out)


def with_left_out(embed: discord.Embed, left_out: list[str]) -> discord.Embed:
    return embed.add_field(name="Not included", value="\n".join(left_out)) if left_out else embed
