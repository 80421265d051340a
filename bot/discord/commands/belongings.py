"""A player's own items and gold."""

import asyncio

import discord
from discord import ButtonStyle, app_commands

from bot.discord import autocomplete
from bot.discord.cards import owned_card, picture_of
from bot.discord.confirmations import CancelButton, EraseButton, SellButton
from bot.discord.interactions import Command, Interaction, player_of, respond, respond_with_file
from bot.discord.inventory_pages import browse_for, inventory_card
from bot.discord.listings import purse_embed
from bot.discord.markup import RED, bold, gold, notice, plain, view_of, who
from engine.errors import Refusal
from engine.exports import formats as exports
from engine.shop.inventories import Sort
from engine.storage.records import OwnedItem


@app_commands.command()
@app_commands.describe(
    kind="Only this kind of item", rarity="Only this rarity", sort="The order; newest by default"
)
@app_commands.autocomplete(kind=autocomplete.kinds, rarity=autocomplete.rarities)
async def inventory(
    interaction: Interaction, kind: str = "", rarity: str = "", sort: Sort = "newest"
) -> None:
    """See your gold and items."""
    shop = interaction.client.shop
    owner = await shop.characters.get(player_of(interaction))
    browse = await browse_for(shop, owner, kind, rarity, sort)
    await respond(interaction, **(await inventory_card(shop, owner, browse)).for_send())


@app_commands.command()
@app_commands.describe(item="Type part of its name, or its id")
@app_commands.autocomplete(item=autocomplete.own_items)
async def item(interaction: Interaction, item: str) -> None:
    """Show an item to the channel."""
    shop = interaction.client.shop
    owned = await shop.inventories.get(player_of(interaction).server, item)
    await respond(
        interaction,
        **owned_card(owned, await picture_of(shop, owned.painting_id, owned.item)).for_send(),
        public=True,
    )


@app_commands.command()
async def purse(interaction: Interaction) -> None:
    """See your gold, and where it came from and went."""
    shop = interaction.client.shop
    owner = await shop.characters.get(player_of(interaction))
    history = await shop.purses.history(owner.server, character_id=owner.id, limit=10)
    await respond(interaction, purse_embed(owner, await shop.servers.rules(owner.server), history))


@app_commands.command()
@app_commands.describe(item="Type part of its name, or its id")
@app_commands.autocomplete(item=autocomplete.own_items)
async def sell(interaction: Interaction, item: str) -> None:
    """Sell an item back to the merchant."""
    owned, price = await interaction.client.shop.inventories.appraise(player_of(interaction), item)
    owner = bold(owned.character)
    question = f"I will give {owner} **{gold(price)}** for it. There is no buying it back."
    confirm = SellButton(f"merchant:sell:{owned.id}:{price}", f"Sell for {gold(price)}", ButtonStyle.green)
    embed = notice(question, title=f"Sell {plain(owned.item.name, 200)}?").set_footer(text=f"Item {owned.id}")
    await respond(interaction, embed, view=view_of(confirm, CancelButton("merchant:cancel", "Keep it")))


@app_commands.command()
@app_commands.rename(amount="gold")
@app_commands.describe(
    player="Who gets it",
    item="An item to give",
    amount="Gold to give",
    character="Which of their characters; the active one by default",
)
@app_commands.autocomplete(item=autocomplete.own_items, character=autocomplete.characters)
async def give(
    interaction: Interaction,
    player: discord.Member,
    item: str | None = None,
    amount: int | None = None,
    character: str | None = None,
) -> None:
    """Give an item or gold to another player, or to another of your characters."""
    shop, giver, user = interaction.client.shop, player_of(interaction), player_of(interaction, player).user
    if item is not None and amount is None:
        owned, receiver = await shop.inventories.give(giver, user, item, character=character)
        name, gift = owned.character, f"**{plain(owned.item.name)}** `{owned.id}`"
    elif amount is not None and item is None:
        source, receiver = await shop.purses.give(
            giver, user, amount, character=character, key=str(interaction.id)
        )
        name, gift = source.name, f"**{gold(amount)}**"
    else:
        raise Refusal("Name one thing to give: an item or some gold.")
    await respond(
        interaction, notice(f"{bold(name)} gave {gift} to {who(receiver.name, user)}."), public=True
    )


async def send_export(interaction: Interaction, owned: list[OwnedItem], file_format: exports.Format) -> None:
    written = await asyncio.to_thread(exports.export, owned, file_format)
    said = f"Items: {len(owned):,}. {written.note}".strip()
    await respond_with_file(interaction, said, written.filename, written.content)


@app_commands.command()
@app_commands.rename(file_format="format")
@app_commands.describe(file_format="CSV, JSON, an Avrae pack or Foundry VTT items")
async def export(interaction: Interaction, file_format: exports.Format = "csv") -> None:
    """Download your character's items."""
    shop = interaction.client.shop
    owner = await shop.characters.get(player_of(interaction))
    await send_export(
        interaction, await shop.inventories.everything(owner.server, character_id=owner.id), file_format
    )


@app_commands.command()
async def erase(interaction: Interaction) -> None:
    """Delete all of your data in this server's shop."""
    warning = (
        "This deletes all of your characters, with their gold, items and orders, and our conversations "
        "on this server. It cannot be undone, and you will not get starting gold again."
    )
    confirm = EraseButton(
        f"merchant:erase:{player_of(interaction).user}", "Erase everything", ButtonStyle.red
    )
    view = view_of(confirm, CancelButton("merchant:cancel", "Keep it all"))
    await respond(interaction, notice(warning, title="Erase your data?", colour=RED), view=view)


COMMANDS: tuple[Command, ...] = (inventory, item, purse, sell, give, export, erase)
