"""The buttons that confirm a sale or an erasure."""

import re

from discord import ButtonStyle

from bot.discord.cards import Card
from bot.discord.controls import ShopButton
from bot.discord.interactions import Interaction, player_of, update
from bot.discord.item_embed import item_title
from bot.discord.markup import GREY, bold, gold, notice, plain, view_of
from engine.errors import Refusal
from engine.shop.inventories import Sale
from engine.shop.servers import Rules
from engine.shop.shop import Shop
from engine.storage.ids import ID_PATTERN
from engine.storage.records import Player


def act_key(interaction: Interaction) -> str:
    """The same for both clicks of a double click, on a message that asks one question."""
    return str((interaction.message or interaction).id)


def payout(sale: Sale, rules: Rules) -> str:
    owner = bold(sale.character.name)
    if rules.purses:
        return f"{owner} receives **{gold(sale.gold)}** and now has {sale.character.gold:,}."
    return f"{owner} is owed **{gold(sale.gold)}**."


async def sale_question(shop: Shop, player: Player, item_id: str, quantity: int | None = None) -> Card:
    """With no quantity, a stack can go whole or by one piece."""
    owned, price = await shop.inventories.appraise(player, item_id, quantity)
    pieces, sell = owned.item.quantity, f"merchant:sell:{owned.id}"
    label = f"Sell {f'{pieces:,} ' * (pieces > 1)}for {gold(price)}"
    buttons = [SellButton(f"{sell}:{price}:{pieces}", label, ButtonStyle.green)]
    if quantity is None and pieces > 1:
        _, each = await shop.inventories.appraise(player, item_id, 1)
        buttons.append(SellButton(f"{sell}:{each}:1", f"Sell one for {each:,}"))
    question = f"I will pay {plain(owned.character)} **{gold(price)}**. There is no buying it back."
    embed = notice(question, title=f"Sell {item_title(owned.item)}?").set_footer(text=f"Item {owned.id}")
    return Card(embed, view=view_of(*buttons, CancelButton("merchant:cancel", "Keep it")))


class SellButton(
    ShopButton, template=rf"merchant:sell:(?P<id>{ID_PATTERN}):(?P<gold>\d+)(:(?P<pieces>\d+))?"
):
    async def pressed(self, interaction: Interaction, fields: re.Match[str]) -> None:
        shop, player = interaction.client.shop, player_of(interaction)
        pieces = int(fields["pieces"]) if fields["pieces"] else None
        sale = await shop.inventories.sell(
            player, fields["id"], int(fields["gold"]), pieces, act_key(interaction)
        )
        receipt = notice(
            payout(sale, await shop.servers.rules(player.server)),
            title=f"Sold back: {item_title(sale.owned.item)}",
        )
        await update(interaction, receipt)


class EraseButton(ShopButton, template=r"merchant:erase:(?P<user>\d+)"):
    async def pressed(self, interaction: Interaction, fields: re.Match[str]) -> None:
        player = player_of(interaction)
        if player.user != fields["user"]:
            raise Refusal("That button is someone else's.")
        await interaction.client.app.erase(player)
        done = notice(
            "Your characters, items, orders and our conversations are gone from this server's shop.",
            title="Erased",
        )
        await update(interaction, done)


class CancelButton(ShopButton, template="merchant:cancel"):
    async def pressed(self, interaction: Interaction, fields: re.Match[str]) -> None:
        await update(interaction, notice("Left as it was.", colour=GREY))
