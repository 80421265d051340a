"""A player's own items and gold."""

from typing import Any

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot.discord import autocomplete
from bot.discord.confirmations import CancelButton, EraseButton, act_key, sale_question
from bot.discord.controls import Fields, ShopMenu
from bot.discord.export_file import send_export
from bot.discord.interactions import Command, Interaction, player_of, respond, update
from bot.discord.inventory_pages import browse_for, inventory_card
from bot.discord.item_buttons import card_of, use_notice
from bot.discord.item_embed import item_title
from bot.discord.item_options import item_named
from bot.discord.listings import purse_embed
from bot.discord.markup import GREY, RED, bold, gold, notice, view_of, who
from bot.discord.options import CharacterName, Gold, Phrase, Pieces
from engine.errors import Refusal
from engine.exports import formats as exports
from engine.items.entries import MAX_WORD
from engine.shop.inventories import Browse, Sort
from engine.storage.records import DAY, today

_WHICH_ITEM = "Type part of its name, or its id"
_HOW_MANY = "How many of a stack; all of them by default"


@app_commands.command()
@app_commands.describe(
    kind="Only this kind of item",
    rarity="Only this rarity",
    sort="The order; newest by default",
    trait="Only items with this trait",
)
@app_commands.autocomplete(kind=autocomplete.kinds, rarity=autocomplete.rarities, trait=autocomplete.traits)
async def inventory(
    interaction: Interaction,
    kind: Phrase = "",
    rarity: Phrase = "",
    sort: Sort = "newest",
    trait: Phrase = "",
) -> None:
    """See your gold and items."""
    shop = interaction.client.shop
    owner = await shop.characters.get(player_of(interaction))
    browse = await browse_for(shop, owner, Browse(kind, rarity, sort, trait))
    await respond(interaction, **(await inventory_card(shop, owner, browse)).for_send())


@app_commands.command()
@app_commands.describe(item=_WHICH_ITEM)
@app_commands.autocomplete(item=autocomplete.own_items)
async def item(interaction: Interaction, item: Phrase) -> None:
    """Show an item to the channel."""
    if owned := await item_named(interaction, item, player_of(interaction), menu="merchant:show-which"):
        await respond(interaction, **(await card_of(interaction, owned.id)).for_send(), public=True)


class ShowMenu(ShopMenu, template="merchant:show-which"):
    async def chosen(self, interaction: Interaction, fields: Fields, values: list[str]) -> None:
        card = await card_of(interaction, values[0])
        await _instead_of_menu(interaction, **card.for_send())


async def _instead_of_menu(interaction: Interaction, embed: discord.Embed, **more: Any) -> None:
    """The menu was private, and its outcome is for the channel."""
    if interaction.message:
        await update(interaction, notice("Done.", colour=GREY))
    await respond(interaction, embed, public=True, **more)


@app_commands.command()
@app_commands.describe(item=_WHICH_ITEM, trait="Which power, if it has several with charges")
@app_commands.autocomplete(item=autocomplete.usable_items, trait=autocomplete.charged_traits)
async def use(interaction: Interaction, item: Phrase, trait: Range[str, 1, MAX_WORD] = "") -> None:
    """Use up a consumable or spend a charge, and show the channel what it does."""
    if owned := await item_named(
        interaction, item, player_of(interaction), menu=f"merchant:use-which:{trait}"
    ):
        await _use(interaction, owned.id, trait)


class UseMenu(ShopMenu, template="(?s)merchant:use-which:(?P<trait>.*)"):
    async def chosen(self, interaction: Interaction, fields: Fields, values: list[str]) -> None:
        await _use(interaction, values[0], fields["trait"])


async def _use(interaction: Interaction, item_id: str, trait: str) -> None:
    inventories = interaction.client.shop.inventories
    used = await inventories.use(player_of(interaction), item_id, trait, act_key(interaction))
    await _instead_of_menu(interaction, use_notice(used))


@app_commands.command()
async def purse(interaction: Interaction) -> None:
    """See your gold, and where it came from and went."""
    shop = interaction.client.shop
    owner = await shop.characters.get(player_of(interaction))
    history = await shop.purses.history(owner.server, character_id=owner.id, limit=10)
    await respond(interaction, purse_embed(owner, await shop.servers.rules(owner.server), history))


@app_commands.command()
async def daily(interaction: Interaction) -> None:
    """Collect today's allowance, if this server has one."""
    owner, allowance = await interaction.client.shop.purses.daily(player_of(interaction))
    words = f"{bold(owner.name)} receives **{gold(allowance)}** and now has {owner.gold:,}."
    await respond(interaction, notice(f"{words}\nThe next is due <t:{(today() + 1) * DAY}:R>."))


@app_commands.command()
@app_commands.describe(item=_WHICH_ITEM, quantity="How many of a stack")
@app_commands.autocomplete(item=autocomplete.own_items)
async def sell(interaction: Interaction, item: Phrase, quantity: Pieces | None = None) -> None:
    """Sell an item back to the merchant."""
    player = player_of(interaction)
    if owned := await item_named(interaction, item, player, menu=f"merchant:sell-which:{quantity or 0}"):
        question = await sale_question(interaction.client.shop, player, owned.id, quantity)
        await respond(interaction, **question.for_send())


class SellMenu(ShopMenu, template=r"merchant:sell-which:(?P<pieces>\d+)"):
    async def chosen(self, interaction: Interaction, fields: Fields, values: list[str]) -> None:
        shop, quantity = interaction.client.shop, int(fields["pieces"]) or None
        question = await sale_question(shop, player_of(interaction), values[0], quantity)
        await update(interaction, **question.for_edit())


@app_commands.command()
@app_commands.rename(amount="gold")
@app_commands.describe(
    player="Who gets it",
    item="An item to give",
    amount="Gold to give",
    character="Which of their characters; the active one by default",
    quantity=_HOW_MANY,
)
@app_commands.autocomplete(item=autocomplete.own_items, character=autocomplete.characters)
async def give(
    interaction: Interaction,
    player: discord.Member,
    item: Phrase | None = None,
    amount: Gold | None = None,
    character: CharacterName | None = None,
    quantity: Pieces | None = None,
) -> None:
    """Give an item or gold to another player, or to another of your characters."""
    shop, giver, user = interaction.client.shop, player_of(interaction), player_of(interaction, player).user
    if item is not None and amount is None:
        menu = f"merchant:give-which:{user}:{quantity or 0}:{character or ''}"
        if owned := await item_named(interaction, item, giver, menu=menu):
            await _give_item(interaction, owned.id, user, character, quantity)
    elif amount is not None and item is None and quantity is None:
        source, receiver = await shop.purses.give(
            giver, user, amount, character=character, key=act_key(interaction)
        )
        gift = f"{bold(source.name)} gave **{gold(amount)}** to {who(receiver.name, user)}."
        await respond(interaction, notice(gift), public=True)
    else:
        raise Refusal("Name one thing to give: an item or some gold.")


class GiveMenu(ShopMenu, template=r"(?s)merchant:give-which:(?P<user>\d+):(?P<pieces>\d+):(?P<character>.*)"):
    async def chosen(self, interaction: Interaction, fields: Fields, values: list[str]) -> None:
        character, quantity = fields["character"] or None, int(fields["pieces"]) or None
        await _give_item(interaction, values[0], fields["user"], character, quantity)


async def _give_item(
    interaction: Interaction, item_id: str, user: str, character: str | None, quantity: int | None
) -> None:
    owned, receiver = await interaction.client.shop.inventories.give(
        player_of(interaction),
        user,
        item_id,
        character=character,
        quantity=quantity,
        key=act_key(interaction),
    )
    gift = f"{bold(owned.character)} gave **{item_title(owned.item)}** to {who(receiver.name, user)}."
    await _instead_of_menu(interaction, notice(gift))


@app_commands.command()
@app_commands.rename(file_format="format")
@app_commands.describe(file_format="To play with them: avrae-attacks for Avrae, foundry-zip for Foundry VTT")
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
    player = player_of(interaction)
    if any(loot.patron == player for loot in await interaction.client.shop.loot.stash(player.server)):
        warning += " The loot that you made and nobody has yet goes too."
    confirm = EraseButton(f"merchant:erase:{player.user}", "Erase everything", ButtonStyle.red)
    view = view_of(confirm, CancelButton("merchant:cancel", "Keep it all"))
    await respond(interaction, notice(warning, title="Erase your data?", colour=RED), view=view)


COMMANDS: tuple[Command, ...] = (inventory, item, use, purse, daily, sell, give, export, erase)
