"""The buttons that confirm a sale or an erasure."""

import re

from bot.discord.controls import ShopButton
from bot.discord.interactions import Interaction, player_of, update
from bot.discord.markup import GREY, bold, gold, notice, plain
from engine.errors import Refusal
from engine.shop.inventories import Sale
from engine.shop.servers import Rules
from engine.storage.ids import ID_PATTERN


def payout(sale: Sale, rules: Rules) -> str:
    owner = bold(sale.character.name)
    if rules.purses:
        return f"{owner} receives **{gold(sale.gold)}** and now has {sale.character.gold:,}."
    return f"{owner} is owed **{gold(sale.gold)}**."


class SellButton(ShopButton, template=rf"merchant:sell:(?P<id>{ID_PATTERN}):(?P<gold>\d+)"):
    async def pressed(self, interaction: Interaction, fields: re.Match[str]) -> None:
        shop, player = interaction.client.shop, player_of(interaction)
        sale = await shop.inventories.sell(player, fields["id"], int(fields["gold"]))
        receipt = notice(
            payout(sale, await shop.servers.rules(player.server)),
            title=f"Sold back: {plain(sale.owned.item.name, 200)}",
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
