"""The buttons on an owned item's card: Use, Rename and Sell."""

import discord

from bot.discord.cards import Card, owned_card, picture_of
from bot.discord.confirmations import sale_question
from bot.discord.controls import Fields, ShopButton, ShopForm, ShopMenu
from bot.discord.interactions import Interaction, open_form, player_of, respond, update
from bot.discord.markup import GREY, bold, notice, plain
from bot.discord.options import text_box
from engine.shop.inventories import MAX_ITEM_NAME, Use
from engine.storage.ids import ID_PATTERN

_ID = f"(?P<id>{ID_PATTERN})"


async def card_of(interaction: Interaction, item_id: str) -> Card:
    shop = interaction.client.shop
    owned = await shop.inventories.get(player_of(interaction).server, item_id)
    return owned_card(owned, await picture_of(shop, owned.painting_id, owned.item))


def use_notice(used: Use) -> discord.Embed:
    item = used.owned.item
    power = f": {bold(used.trait.name)}" if used.trait else ""
    words = f"{bold(used.owned.character)} uses {bold(item.name)}{power}.\n\n{plain(used.text, 3500)}"
    if used.trait:
        left = f"{used.left or 'No'} charge{'s' * (used.left != 1)} left today."
    else:
        left = f"{used.left:,} left." if used.left else "That was the last."
    return notice(words.strip(), colour=discord.Colour.from_str(item.colour)).set_footer(text=left)


class LookMenu(ShopMenu, template="merchant:look"):
    async def chosen(self, interaction: Interaction, fields: Fields, values: list[str]) -> None:
        await respond(interaction, **(await card_of(interaction, values[0])).for_send())


class UseButton(ShopButton, template=rf"merchant:use:{_ID}:(?P<once>\w+):(?P<trait>.*)"):
    async def pressed(self, interaction: Interaction, fields: Fields) -> None:
        inventories = interaction.client.shop.inventories
        used = await inventories.use(player_of(interaction), fields["id"], fields["trait"], fields["once"])
        if used.trait or used.left:
            card = await card_of(interaction, used.owned.id)
        else:
            card = Card(notice("Used up.", title=plain(used.owned.item.name), colour=GREY))
        await update(interaction, **card.for_edit())
        await respond(interaction, use_notice(used), public=True)


class AppraiseButton(ShopButton, template=f"merchant:appraise:{_ID}"):
    async def pressed(self, interaction: Interaction, fields: Fields) -> None:
        question = await sale_question(interaction.client.shop, player_of(interaction), fields["id"])
        await respond(interaction, **question.for_send())


class RenameButton(ShopButton, template=f"merchant:rename:{_ID}"):
    async def pressed(self, interaction: Interaction, fields: Fields) -> None:
        player = player_of(interaction)
        owned = await interaction.client.shop.inventories.get(player.server, fields["id"], player.user)
        name = text_box("name", MAX_ITEM_NAME, required=True, default=owned.item.name[:MAX_ITEM_NAME])
        await open_form(interaction, fields[0], "Rename this item", {"Its new name": name})


class RenameForm(ShopForm, template=f"merchant:rename:{_ID}"):
    async def submitted(self, interaction: Interaction, fields: Fields, values: dict[str, str]) -> None:
        await interaction.client.shop.inventories.rename(player_of(interaction), fields["id"], values["name"])
        await update(interaction, **(await card_of(interaction, fields["id"])).for_edit())
