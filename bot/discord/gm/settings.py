"""How a game master sets the shop up: its rules and its catalog."""

from typing import Literal

import discord
from discord import app_commands

from bot.discord import autocomplete
from bot.discord.interactions import Command, Interaction, game_master, respond, respond_with_file
from bot.discord.listings import rules_embed
from bot.discord.markup import fitting, notice, plain
from engine.errors import Refusal
from engine.items.loading import check_catalog_size
from engine.shop.servers import Rules


@app_commands.command()
@app_commands.describe(
    starting_gold="What a new player's purse holds",
    sell_percent="Share of the price paid that /sell gives back, 0 to 100",
    max_budget="The highest budget",
    max_rarity="The highest rarity that the merchant makes, or off",
    approval_from="Purchases of this rarity and up need approval, or off",
    daily_limit="Commissions for each player in a day; 0 for no limit",
    merchant_name="The merchant's name",
    persona="A sentence or two on who the merchant is",
    buy_at_once="Buy each offer without asking",
    purses="False if gold lives in another bot",
    gm_role="A role whose members are game masters too",
    log_channel="Where every move of gold or items is posted",
    clear="Put one setting back to its default",
)
@app_commands.autocomplete(
    max_rarity=autocomplete.rarities_or_off, approval_from=autocomplete.rarities_or_off
)
async def settings(
    interaction: Interaction,
    starting_gold: int | None = None,
    sell_percent: int | None = None,
    max_budget: int | None = None,
    max_rarity: str | None = None,
    approval_from: str | None = None,
    daily_limit: int | None = None,
    merchant_name: str | None = None,
    persona: str | None = None,
    buy_at_once: bool | None = None,
    purses: bool | None = None,
    gm_role: discord.Role | None = None,
    log_channel: discord.TextChannel | None = None,
    clear: Literal["merchant_name", "persona", "gm_role", "log_channel"] | None = None,
) -> None:
    """See or change this server's rules."""
    servers, server = interaction.client.shop.servers, (await game_master(interaction)).server
    catalog = await servers.catalog(server)
    given = {name: getattr(value, "id", value) for name, value in interaction.namespace}
    changed = {name: value for name, value in given.items() if name in Rules.model_fields}
    for rule, rarity in (("max_tier", max_rarity), ("approval_tier", approval_from)):
        if rarity is not None:
            changed[rule] = None if rarity.strip().lower() == "off" else catalog.tier(rarity)
    if clear:
        changed[clear] = Rules.model_fields[clear].default
    _check_reach(interaction, "gm_role" in changed, gm_role, log_channel)
    rules = await servers.change_rules(server, **changed)
    await respond(interaction, rules_embed(rules, catalog))


def _check_reach(
    interaction: Interaction,
    changes_role: bool,
    role: discord.Role | None,
    channel: discord.TextChannel | None,
) -> None:
    if changes_role and not interaction.permissions.manage_guild:
        raise Refusal("Only someone with Manage Server may choose the game master role.")
    if role and role.is_default():
        raise Refusal("That would let everyone mint gold. Choose a narrower role.")
    if channel and not channel.permissions_for(channel.guild.me) >= discord.Permissions(
        view_channel=True, send_messages=True, embed_links=True
    ):
        raise Refusal("I need View Channel, Send Messages and Embed Links in that channel.")


def _changes_embed(title: str, changes: list[str]) -> discord.Embed:
    text = fitting(f"- {plain(change, 1400)}" for change in changes) or "Nothing changed."
    return notice(text, title=title).set_footer(text="Owned items and orders in hand stay as they are.")


@app_commands.command(name="reload-prototypes")
@app_commands.describe(
    file="A TOML catalog for this server alone; without one, the operator's file is read again"
)
async def reload_prototypes(interaction: Interaction, file: discord.Attachment | None = None) -> None:
    """Change what the merchant sells. For game masters."""
    servers, server = interaction.client.shop.servers, (await game_master(interaction)).server
    if file:
        check_catalog_size(file.size)
        embed = _changes_embed(
            "This server's catalog is loaded", await servers.set_catalog(server, await file.read())
        )
    else:
        embed = _changes_embed(
            "The operator's catalog is reloaded", await servers.reload_operator_catalog(server)
        )
        if await servers.has_own_catalog(server):
            embed.set_footer(text="This server keeps its own catalog until /gm catalog reset.")
    await respond(interaction, embed)


@app_commands.command(name="catalog")
@app_commands.describe(action="Download the catalog in use, or go back to the operator's")
async def catalog_file(interaction: Interaction, action: Literal["download", "reset"] = "download") -> None:
    """Download this server's catalog, or reset it."""
    servers, server = interaction.client.shop.servers, (await game_master(interaction)).server
    if action == "reset":
        await respond(
            interaction,
            _changes_embed("Back to the operator's catalog", await servers.set_catalog(server, None)),
        )
    else:
        source = (await servers.catalog(server)).source.encode()
        await respond_with_file(
            interaction, "Edit this, then attach it to `/reload-prototypes`.", "catalog.toml", source
        )


COMMANDS: tuple[Command, ...] = (settings, catalog_file)
