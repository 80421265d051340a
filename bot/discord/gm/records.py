"""Looking at the shop's records, and taking an item out of them."""

import discord
from discord import app_commands

from bot.discord import autocomplete
from bot.discord.confirmations import payout
from bot.discord.controls import Fields, ShopButton, ShopMenu
from bot.discord.export_file import send_export
from bot.discord.interactions import (
    Command,
    Interaction,
    game_master,
    player_of,
    respond,
    update,
)
from bot.discord.inventory_pages import inventory_card
from bot.discord.item_options import item_named
from bot.discord.listings import ledger_embed, status_embed
from bot.discord.markup import bold, notice, plain, view_of
from bot.discord.options import CharacterName, Phrase
from engine.errors import Refusal
from engine.exports import formats as exports
from engine.shop.inventories import Browse
from engine.storage.records import Character

_LEDGER_PAGE = 8
_WHOSE = {"player": "Whose", "character": "Which of their characters; the active one by default"}


async def _customer(interaction: Interaction, member: discord.User, name: str | None) -> Character:
    characters, player = interaction.client.shop.characters, player_of(interaction, member)
    if not await characters.known(player):
        raise Refusal("They have not been to my shop yet.")
    return await characters.get(player, name)


@app_commands.command()
@app_commands.describe(**_WHOSE)
@app_commands.autocomplete(character=autocomplete.characters)
async def inventory(
    interaction: Interaction, player: discord.User, character: CharacterName | None = None
) -> None:
    """Look at anyone's inventory."""
    card = await inventory_card(
        interaction.client.shop, await _customer(interaction, player, character), Browse()
    )
    await respond(interaction, **card.for_send())


@app_commands.command()
@app_commands.describe(
    player="Its owner", item="Part of its name, or its id", refund="Pay back what was paid for it"
)
@app_commands.autocomplete(item=autocomplete.their_items)
async def revoke(interaction: Interaction, player: discord.User, item: Phrase, refund: bool = False) -> None:
    """Take an item away, with or without a refund."""
    menu = f"merchant:revoke:{player.id}:{refund:d}"
    if owned := await item_named(interaction, item, player_of(interaction, player), menu=menu):
        await _revoke(interaction, str(player.id), owned.id, refund)


class RevokeMenu(ShopMenu, template=r"merchant:revoke:(?P<user>\d+):(?P<refund>[01])"):
    async def chosen(self, interaction: Interaction, fields: Fields, values: list[str]) -> None:
        await _revoke(interaction, fields["user"], values[0], fields["refund"] == "1")


async def _revoke(interaction: Interaction, user: str, item_id: str, refund: bool) -> None:
    shop, actor = interaction.client.shop, await game_master(interaction)
    sale = await shop.inventories.revoke(actor, user, item_id, refund=refund)
    owner = bold(sale.character.name)
    text = payout(sale, await shop.servers.rules(actor.server)) if refund else f"{owner} gets nothing back."
    title = f"{'Refunded' if refund else 'Revoked'}: {plain(sale.owned.item.name, 200)}"
    await update(interaction, notice(text, title=title))


@app_commands.command()
@app_commands.describe(player="Only this player's entries", page="1 is the newest")
async def ledger(
    interaction: Interaction,
    player: discord.User | None = None,
    page: app_commands.Range[int, 1, 1_000_000] = 1,
) -> None:
    """Read every move of gold and items."""
    await _show_ledger(interaction, str(player.id) if player else "", page)


async def _show_ledger(interaction: Interaction, user: str, page: int) -> None:
    entries = await interaction.client.shop.purses.history(
        (await game_master(interaction)).server,
        user=user or None,
        limit=_LEDGER_PAGE + 1,
        skip=(page - 1) * _LEDGER_PAGE,
    )
    buttons = [LedgerButton(f"merchant:ledger:{user}:{page - 1}", "Newer")] if page > 1 else []
    if len(entries) > _LEDGER_PAGE:
        buttons.append(LedgerButton(f"merchant:ledger:{user}:{page + 1}", "Older"))
    embed = ledger_embed("Ledger", entries[:_LEDGER_PAGE])
    embed.set_footer(text=f"Page {page}, newest first. /gm undo takes an entry's number.")
    await update(interaction, embed, view=view_of(*buttons) if buttons else None)


class LedgerButton(ShopButton, template=r"merchant:ledger:(?P<user>\d*):(?P<page>\d+)"):
    async def pressed(self, interaction: Interaction, fields: Fields) -> None:
        await _show_ledger(interaction, fields["user"], int(fields["page"]))


@app_commands.command()
@app_commands.rename(file_format="format")
@app_commands.describe(file_format="avrae-attacks and foundry-zip import ready to play", **_WHOSE)
@app_commands.autocomplete(character=autocomplete.characters)
async def export(
    interaction: Interaction,
    file_format: exports.Format = "csv",
    player: discord.User | None = None,
    character: CharacterName | None = None,
) -> None:
    """Download the server's items, or one character's."""
    if character and not player:
        raise Refusal("Name the player whose character that is.")
    only = (await _customer(interaction, player, character)).id if player else None
    owned = await interaction.client.shop.inventories.everything(
        player_of(interaction).server, character_id=only
    )
    await send_export(interaction, owned, file_format)


@app_commands.command()
async def status(interaction: Interaction) -> None:
    """See the queue, the model's health and recent times."""
    status = await interaction.client.app.workers.status(player_of(interaction).server)
    await respond(interaction, status_embed(status))


COMMANDS: tuple[Command, ...] = (inventory, revoke, ledger, export, status)
