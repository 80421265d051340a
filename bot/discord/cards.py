"""How an item, and a commission at each stage of its life, look in Discord."""

import asyncio
import io
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle as Style

from bot.discord.item_embed import Picture, item_embed
from bot.discord.markup import GOLD, GREY, RED, bold, gold, plain, view_of, who
from engine.agent.prompts import merchant_name
from engine.art.sprites import alt_text, draw
from engine.items.item import Item
from engine.shop.shop import Shop
from engine.storage.records import OPEN, Commission, Offer, OwnedItem, Progress, Standing

_QUIET: dict[str, Any] = {"allowed_mentions": discord.AllowedMentions.none()}
_CLOSED = {
    Standing.DECLINED: "Declined",
    Standing.REJECTED: "Turned down by a game master",
    Standing.EXPIRED: "Expired",
    Standing.REWORKED: "Sent back for rework",
}
_BUTTONS = {
    Standing.OFFERED: {"buy": "Buy", "rework": "Rework", "decline": "Decline"},
    Standing.AWAITING: {"approve": "Approve", "verdict:reject": "Reject", "decline": "Withdraw"},
}
_STYLES = {"buy": Style.green, "approve": Style.green, "rework": Style.blurple, "verdict:reject": Style.red}


@dataclass(frozen=True)
class Card:
    embed: discord.Embed
    picture: Picture | None = None
    view: discord.ui.View | None = None

    def _files(self) -> list[discord.File]:
        """Made anew each time, because even a failed request uses a file up."""
        if self.picture is None:
            return []
        return [discord.File(io.BytesIO(self.picture.png), "item.png", description=self.picture.alt[:1000])]

    def for_send(self) -> dict[str, Any]:
        return (
            {"embed": self.embed, "files": self._files()}
            | _QUIET
            | ({"view": self.view} if self.view else {})
        )

    def for_edit(self) -> dict[str, Any]:
        return {"embed": self.embed, "attachments": self._files(), "view": self.view} | _QUIET


async def picture_of(shop: Shop, painting_id: str | None, item: Item) -> Picture:
    if painting := await shop.inventories.painting(painting_id):
        return Picture(
            painting, f"A painting of {item.name}, a {item.rarity} {item.prototype}.", painted=True
        )
    return Picture(await asyncio.to_thread(draw, item), alt_text(item), painted=False)


def owned_card(owned: OwnedItem, picture: Picture) -> Card:
    embed = item_embed(owned.item, picture)
    embed.add_field(name="Owner", value=who(owned.character, owned.player), inline=False)
    return Card(embed.set_footer(text=f"Item {owned.id}"), picture)


def waiting_card(commission: Commission, place: int | None = None) -> Card:
    if commission.state == Progress.RUNNING:
        title = f"{plain(commission.note)}…" if commission.job == "order" else "Thinking it over…"
    else:
        title = {None: "In the queue", 1: "You are next in the queue"}.get(
            place, f"Number {place} in the queue"
        )
    budget = f", with a budget of **{gold(commission.budget)}**" if commission.budget else ""
    embed = discord.Embed(
        title=title,
        description=f"> {plain(commission.request, 700)}\n\nFor {bold(commission.character)}{budget}",
        colour=GOLD if commission.state == Progress.RUNNING else GREY,
    )
    return Card(embed.set_footer(text=f"Order {commission.id}"))


async def commission_card(shop: Shop, commission: Commission) -> Card:
    """For one that has made no offer."""
    if commission.state in OPEN:
        return waiting_card(commission)
    merchant = merchant_name((await shop.servers.rules(commission.server)).merchant_name)
    words = f"> {plain(commission.request, 700)}\n\n{plain(commission.note, 3000)}"
    embed = discord.Embed(description=words, colour=GOLD).set_author(
        name=f"{merchant}, to {commission.character}"
    )
    if commission.state == Progress.FAILED:
        embed.set_footer(text=f"Order {commission.id}").colour = RED
    return Card(embed)


async def offer_card(shop: Shop, offer: Offer) -> Card:
    picture, (heading, text) = await picture_of(shop, offer.id, offer.item), _standing(offer)
    embed = item_embed(offer.item, picture, budget=offer.budget).add_field(
        name=heading, value=text, inline=False
    )
    embed.set_author(name=merchant_name((await shop.servers.rules(offer.server)).merchant_name))
    embed.set_footer(text=f"Item {offer.item_id}" if offer.item_id else f"Offer {offer.id}")
    if offer.state in _CLOSED:
        embed.colour = GREY
    buttons: list[discord.ui.Item[Any]] = [
        discord.ui.Button(
            custom_id=f"merchant:{verb}:{offer.id}", label=label, style=_STYLES.get(verb, Style.grey)
        )
        for verb, label in _BUTTONS.get(offer.state, {}).items()
    ]
    return Card(embed, picture, view_of(*buttons) if buttons else None)


def _standing(offer: Offer) -> tuple[str, str]:
    buyer = bold(offer.character)
    if offer.state == Standing.BOUGHT:
        return "Sold", f"{buyer} {'paid' if offer.paid else 'owes'} **{gold(offer.price)}**."
    if offer.state == Standing.AWAITING:
        return "Waiting for a game master", f"{buyer} pays only if this is approved."
    if offer.state in _CLOSED:
        return _CLOSED[offer.state], f"{buyer} paid nothing."
    return "Offered to", f"{buyer}\n{plain(offer.note, 500)}".strip()
