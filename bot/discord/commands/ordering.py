"""Ordering from the merchant and talking to them."""

from discord import app_commands

from bot.discord.catalog_pages import catalog_card
from bot.discord.interactions import Command, Interaction, player_of, respond, show_copies, take_order
from bot.discord.markup import notice
from engine.errors import Refusal
from engine.shop.orders import Order, Talk

_HELP = {
    "Order": "`/commission` a weapon or armour, in your own words and within your budget. Then **Buy**, "
    "**Rework** or **Decline** the offer: gold moves only with a purchase.\n"
    "`/offers` shows your offers that still stand.\n`/catalog` lists what I make.\n"
    "`/talk` to me about anything.",
    "Own": "`/inventory` lists your items, and `/item` shows one off.\n"
    "`/purse` shows your gold and where it went.\n"
    "`/sell` an item back, or `/give` an item or gold to a friend.\n"
    "`/export` writes your items to a file.\n"
    "`/character` creates, renames and switches characters.",
    "Privacy": "I keep your characters, items and ledger, and our last 30 messages. "
    "`/forget` clears the messages; `/erase` deletes everything of yours on this server.",
    "Game masters": "`/gm` has gold, items, approvals, the ledger and the settings. "
    "`/reload-prototypes` changes what I sell.",
}


@app_commands.command()
@app_commands.describe(request="What you want, in your own words", budget="The most gold that you will spend")
async def commission(interaction: Interaction, request: str, budget: int) -> None:
    """Have the merchant make you a weapon or armour."""
    await take_order(interaction, Order(player_of(interaction), request, budget))


@app_commands.command()
@app_commands.describe(message="What you say")
async def talk(interaction: Interaction, message: str) -> None:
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
async def catalog(interaction: Interaction) -> None:
    """See what the merchant makes, and what it costs."""
    card = await catalog_card(interaction.client.shop, player_of(interaction).server)
    await respond(interaction, **card.for_send())


@app_commands.command()
async def forget(interaction: Interaction) -> None:
    """Make the merchant forget your conversations. Your items and gold stay."""
    await interaction.client.shop.memory.forget(player_of(interaction))
    await respond(
        interaction, notice("Have we met? I recall nothing that we said. Your items and gold are safe.")
    )


@app_commands.command(name="help")
async def show_help(interaction: Interaction) -> None:
    """How the shop works."""
    embed = notice(
        "Try `/commission request: a frost axe for a northern raider budget: 300`",
        title="Welcome to the shop",
    )
    for heading, text in _HELP.items():
        embed.add_field(name=heading, value=text, inline=False)
    await respond(interaction, embed)


COMMANDS: tuple[Command, ...] = (commission, talk, offers, catalog, forget, show_help)
