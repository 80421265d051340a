"""Buy, Rework and Decline, and a game master's Approve and Reject."""

import re
from typing import Any

import discord

from bot.discord.button import ShopButton
from bot.discord.interactions import Interaction, game_master, player_of, report_error, take_order
from engine.errors import Refusal
from engine.shop.orders import MAX_REQUEST, Order
from engine.storage.ids import ID_PATTERN
from engine.storage.records import MAX_GOLD, Offer


class OfferButton(
    ShopButton, template=f"merchant:(?P<verb>buy|rework|decline|approve|reject):(?P<id>{ID_PATTERN})"
):
    async def pressed(self, interaction: Interaction, fields: re.Match[str]) -> None:
        offers, verb, offer_id = interaction.client.shop.offers, fields["verb"], fields["id"]
        player = player_of(interaction)
        if verb == "rework":
            await interaction.response.send_modal(ReworkModal(await offers.fresh(player, offer_id)))
            return
        await interaction.response.defer()
        if verb == "buy":
            await offers.buy(player, offer_id)
        elif verb == "decline":
            await offers.decline(player, offer_id)
        else:
            await offers.judge(await game_master(interaction), offer_id, approve=verb == "approve")
        await interaction.client.courier.show(offer_id, interaction)


class ReworkModal(discord.ui.Modal):
    def __init__(self, offer: Offer) -> None:
        super().__init__(title="Rework this offer", timeout=3600)
        self._offer_id = offer.id
        self._change: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id="change", placeholder="lighter, or: make it an axe", max_length=MAX_REQUEST
        )
        self._budget: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id="budget", default=str(offer.budget), required=False, max_length=len(f"{MAX_GOLD:,}")
        )
        self.add_item(discord.ui.Label(text="What should change?", component=self._change))
        self.add_item(discord.ui.Label(text="Budget", component=self._budget))

    async def on_submit(self, interaction: discord.Interaction[Any]) -> None:
        budget = self._budget.value.replace(",", "").strip() or self._budget.default or ""
        if not budget.isdecimal():
            raise Refusal("A budget is a whole number of gold.")
        order = Order(player_of(interaction), self._change.value, int(budget), reworks=self._offer_id)
        await take_order(interaction, order)

    async def on_error(self, interaction: discord.Interaction[Any], error: Exception, *_: Any) -> None:
        await report_error(interaction, error)
