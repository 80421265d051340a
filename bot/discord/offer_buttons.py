"""Buy, Rework and Decline, and a game master's Approve and Reject."""

import re
from typing import Any

import discord
from discord import ButtonStyle

from bot.discord.button import ShopButton
from bot.discord.interactions import Interaction, game_master, player_of, report_error, view_of
from engine.errors import Refusal
from engine.shop.admission import ID_PATTERN, MAX_REQUEST
from engine.storage.records import MAX_GOLD, Commission, Order, State


class OfferButton(
    ShopButton, template=f"merchant:(?P<verb>buy|rework|decline|approve|reject):(?P<id>{ID_PATTERN})"
):
    async def pressed(self, interaction: Interaction, fields: re.Match[str]) -> None:
        offers, verb, offer_id = interaction.client.shop.offers, fields["verb"], fields["id"]
        player = player_of(interaction)
        if verb == "rework":
            await interaction.response.send_modal(ReworkModal(await offers.get(player, offer_id)))
            return
        await interaction.response.defer()
        if verb == "buy":
            await offers.buy(player, offer_id)
        elif verb == "decline":
            await offers.decline(player, offer_id)
        else:
            await offers.judge(await game_master(interaction), offer_id, approve=verb == "approve")
        await interaction.client.courier.show(offer_id, interaction)


def offer_view(offer: Commission) -> discord.ui.View | None:
    if offer.state == State.OFFERED:
        verbs = [
            ("buy", "Buy", ButtonStyle.green),
            ("rework", "Rework", ButtonStyle.blurple),
            ("decline", "Decline", ButtonStyle.grey),
        ]
    elif offer.state == State.AWAITING:
        verbs = [
            ("approve", "Approve", ButtonStyle.green),
            ("reject", "Reject", ButtonStyle.red),
            ("decline", "Withdraw", ButtonStyle.grey),
        ]
    else:
        return None
    return view_of(
        *(OfferButton(f"merchant:{verb}:{offer.id}", label, style) for verb, label, style in verbs)
    )


class ReworkModal(discord.ui.Modal):
    def __init__(self, offer: Commission) -> None:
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
        await interaction.client.courier.take_order(interaction, order)

    async def on_error(self, interaction: discord.Interaction[Any], error: Exception, *_: Any) -> None:
        await report_error(interaction, error)
