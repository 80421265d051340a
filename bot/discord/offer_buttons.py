"""Buy, Rework and Decline, and a game master's Approve and Reject."""

import re
from typing import Any

import discord

from bot.discord.controls import ShopButton, ShopForm
from bot.discord.interactions import Interaction, game_master, open_form, player_of, take_order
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
            await _ask_rework(interaction, await offers.fresh(player, offer_id))
            return
        if verb == "buy":
            await offers.buy(player, offer_id)
        elif verb == "decline":
            await offers.decline(player, offer_id)
        else:
            await offers.judge(await game_master(interaction), offer_id, approve=verb == "approve")
        await interaction.client.courier.show(offer_id, interaction)


async def _ask_rework(interaction: Interaction, offer: Offer) -> None:
    inputs: dict[str, discord.ui.Item[Any]] = {
        "What should change?": discord.ui.TextInput(
            custom_id="change", placeholder="lighter, or: make it an axe", max_length=MAX_REQUEST
        ),
        "Budget": discord.ui.TextInput(
            custom_id="budget", default=str(offer.budget), required=False, max_length=len(f"{MAX_GOLD:,}")
        ),
    }
    await open_form(interaction, f"merchant:rework:{offer.id}:{offer.budget}", "Rework this offer", inputs)


class ReworkForm(ShopForm, template=rf"merchant:rework:(?P<id>{ID_PATTERN}):(?P<budget>\d+)"):
    async def submitted(
        self, interaction: Interaction, fields: re.Match[str], values: dict[str, str]
    ) -> None:
        budget = values.get("budget", "").replace(",", "").strip() or fields["budget"]
        if not budget.isdecimal():
            raise Refusal("A budget is a whole number of gold.")
        order = Order(player_of(interaction), values["change"], int(budget), reworks=fields["id"])
        await take_order(interaction, order)
