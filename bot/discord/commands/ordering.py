"""Ordering from the merchant and talking to them."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.discord import autocomplete
from bot.discord.autocomplete import picked
from bot.discord.catalog_pages import ONE_KIND, ONE_TRAIT, catalog_card
from bot.discord.controls import Fields, ShopForm
from bot.discord.interactions import (
    Command,
    Interaction,
    open_form,
    player_of,
    respond,
    show_copies,
    take_order,
)
from bot.discord.markup import notice
from bot.discord.options import Gold, Phrase, number_box, text_box, whole_number
from engine.errors import Refusal
from engine.intent.choices import MAX_NAME, Choices
from engine.items.item import MAX_QUANTITY
from engine.shop.orders import MAX_REQUEST, Order, Talk
from engine.shop.shop import Shop

Words = Range[str, 1, MAX_REQUEST]


@app_commands.command()
@app_commands.describe(
    request="What you want, in your own words",
    budget="The most gold that you will spend",
    kind="Exactly this kind of item. With no request, you get it plain, at its price",
    trait="A power that it must have",
    name="What to call it",
    quantity="How many",
)
@app_commands.autocomplete(kind=autocomplete.prototypes, trait=autocomplete.traits)
async def commission(
    interaction: Interaction,
    request: Words = "",
    budget: Gold | None = None,
    kind: Phrase = "",
    trait: Phrase = "",
    name: Range[str, 1, MAX_NAME] = "",
    quantity: Range[int, 1, MAX_QUANTITY] | None = None,
) -> None:
    """Have the merchant make you an item, with the powers that you ask for."""
    player = player_of(interaction)
    choices = autocomplete.choices_picked(kind, trait, name, quantity)
    if choices == Choices() and not (request and budget):
        await _ask_for_order(interaction, request, budget)
        return
    if budget is None:
        if request or not kind:
            raise Refusal("Add a budget: the most gold that you will spend.")
        budget = await _price_of(interaction.client.shop, player.server, choices)
    await take_order(interaction, Order(player, request, budget, choices=choices))


async def _price_of(shop: Shop, server: int, choices: Choices) -> int:
    catalog, rules = await shop.servers.catalog(server), await shop.servers.rules(server)
    chosen = choices.resolved(catalog)
    return rules.price_of(
        catalog.quote(chosen.kind, traits=chosen.traits, quantity=chosen.quantity or 1).price
    )


async def _ask_for_order(interaction: Interaction, request: str, budget: int | None) -> None:
    wish = text_box(
        "request",
        MAX_REQUEST,
        required=True,
        default=request or None,
        placeholder="a dagger that flies back to my hand",
        style=discord.TextStyle.paragraph,
    )
    most = number_box("budget", required=True, default=budget and str(budget))
    inputs: dict[str, discord.ui.Item[Any]] = {
        "What do you want?": wish,
        "The most gold that you will spend": most,
    }
    await open_form(interaction, "merchant:order", "Commission an item", inputs)


class OrderForm(ShopForm, template="merchant:order"):
    async def submitted(self, interaction: Interaction, fields: Fields, values: dict[str, str]) -> None:
        budget = whole_number(values["budget"], "A budget") or 0
        await take_order(interaction, Order(player_of(interaction), values["request"], budget))


@app_commands.command()
@app_commands.describe(message="What you say")
async def talk(interaction: Interaction, message: Words) -> None:
    """Chat with the merchant."""
    await take_order(interaction, Talk(player_of(interaction), message))


@app_commands.command()
async def offers(interaction: Interaction) -> None:
    """Show your newest offers that still stand."""
    standing = await interaction.client.shop.offers.made_to(player_of(interaction))
    if not standing:
        raise Refusal("No offer of mine stands for you. Place a /commission.")
    await show_copies(interaction, standing[-3:])


@app_commands.command()
@app_commands.describe(kind="One kind, with the traits that it takes", trait="One trait, on every kind")
@app_commands.autocomplete(kind=autocomplete.prototypes, trait=autocomplete.traits)
async def catalog(interaction: Interaction, kind: Phrase = "", trait: Phrase = "") -> None:
    """See the kinds and traits that the merchant makes, and what they cost."""
    shop, server = interaction.client.shop, player_of(interaction).server
    known, section = await shop.servers.catalog(server), ""
    if trait:
        section = ONE_TRAIT + known.resolve_trait(picked(trait))
    elif kind:
        section = known.category(kind) or ONE_KIND + known.resolve(picked(kind))
    await respond(interaction, **(await catalog_card(shop, server, section)).for_send())


@app_commands.command()
async def forget(interaction: Interaction) -> None:
    """Make the merchant forget your conversations. Your items and gold stay."""
    await interaction.client.shop.memory.forget(player_of(interaction))
    await respond(
        interaction, notice("Have we met? I recall nothing that we said. Your items and gold are safe.")
    )


COMMANDS: tuple[Command, ...] = (commission, talk, offers, catalog, forget)
