"""Suggestions while typing. They restrict nothing, so each command checks its input again."""

from collections.abc import Iterable

from discord import app_commands

from bot.discord.interactions import Interaction, game_master
from engine.errors import Refusal
from engine.storage.records import Player
from engine.text import fold, shorten

Choices = list[app_commands.Choice[str]]
_MOST = 25


def _matching(words: Iterable[str], typed: str) -> Choices:
    return [app_commands.Choice(name=word, value=word) for word in words if fold(typed) in fold(word)][:_MOST]


def _caller(interaction: Interaction) -> Player:
    return Player(interaction.guild_id or -1, str(interaction.user.id))


def _named_player(interaction: Interaction) -> Player:
    member = interaction.namespace.player
    return _caller(interaction)._replace(user=str(member.id)) if member else _caller(interaction)


async def _items(interaction: Interaction, owner: Player, typed: str) -> Choices:
    choices = []
    for owned in await interaction.client.shop.inventories.search(owner, typed, _MOST):
        label = f"{owned.item.name} · {owned.item.rarity} {owned.item.prototype} · {owned.character}"
        choices.append(app_commands.Choice(name=f"{shorten(label, 88)} · {owned.id}", value=owned.id))
    return choices


async def own_items(interaction: Interaction, typed: str) -> Choices:
    return await _items(interaction, _caller(interaction), typed)


async def their_items(interaction: Interaction, typed: str) -> Choices:
    try:
        await game_master(interaction)
    except Refusal:
        return []
    return await _items(interaction, _named_player(interaction), typed)


async def characters(interaction: Interaction, typed: str) -> Choices:
    """Those of the player named in the command, or else the caller's."""
    return _matching(
        (c.name for c in await interaction.client.shop.characters.known(_named_player(interaction))), typed
    )


async def kinds(interaction: Interaction, typed: str) -> Choices:
    catalog = await interaction.client.shop.servers.catalog(_caller(interaction).server)
    return _matching([*catalog.CATEGORIES, *catalog.prototypes], typed)


async def rarities(interaction: Interaction, typed: str) -> Choices:
    catalog = await interaction.client.shop.servers.catalog(_caller(interaction).server)
    return _matching((rarity.name for rarity in catalog.rarities), typed)


async def rarities_or_off(interaction: Interaction, typed: str) -> Choices:
    return _matching(["off"], typed) + await rarities(interaction, typed)
