"""How an item, and a commission at each stage of its life, look in Discord."""

import asyncio
import io
from dataclasses import dataclass
from typing import Any

import discord

from bot.discord.markup import GOLD, GREY, RED, bold, gold, plain, who
from engine.art.sprites import alt_text, draw
from engine.items.item import Item
from engine.items.rulesets import sheet_of
from engine.shop.shop import Shop
from engine.storage.records import OPEN, Commission, OwnedItem, State

_CLOSED = {
    State.DECLINED: "Declined",
    State.REJECTED: "Turned down by a game master",
    State.EXPIRED: "Expired",
    State.REWORKED: "Sent back for rework",
}


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    painted: bool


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
        view = {"view": self.view} if self.view else {}
        return {
            "embed": self.embed,
            "files": self._files(),
            "allowed_mentions": discord.AllowedMentions.none(),
            **view,
        }

    def for_edit(self) -> dict[str, Any]:
        mentions = discord.AllowedMentions.none()
        return {
            "embed": self.embed,
            "attachments": self._files(),
            "view": self.view,
            "allowed_mentions": mentions,
        }


async def picture_of(shop: Shop, item_id: str, item: Item) -> Picture:
    if painting := await shop.inventories.painting(item_id):
        return Picture(
            painting, f"A painting of {item.name}, a {item.rarity} {item.prototype}.", painted=True
        )
    return Picture(await asyncio.to_thread(draw, item), alt_text(item), painted=False)


def _item_embed(item: Item, picture: Picture, budget: int | None) -> discord.Embed:
    sheet = sheet_of(item)
    embed = discord.Embed(
        title=plain(item.name),
        description=f"**{plain(sheet.kind)}**\n*{plain(item.description, 1000)}*",
        colour=discord.Colour.from_str(item.colour),
    )
    stats = [f"{row.label} **{row.total}** ({row.base} + {row.bonus})" for row in sheet.stats]
    costs = [f"Base: {item.base_price:,}"]
    costs += [f"+{row.bonus} {row.label}: {row.gold:,}" for row in sheet.stats if row.bonus]
    costs.append(f"**{gold(item.price)}**" + (f" of your {budget:,}" if budget else ""))
    embed.add_field(name="Stats (base + bonus)", value="\n".join(stats))
    embed.add_field(name="Price", value="\n".join(costs))
    return (embed.set_image if picture.painted else embed.set_thumbnail)(url="attachment://item.png")


def owned_card(owned: OwnedItem, picture: Picture) -> Card:
    embed = _item_embed(owned.item, picture, None)
    embed.add_field(name="Owner", value=who(owned.character, owned.player), inline=False)
    return Card(embed.set_footer(text=f"Item {owned.id}"), picture)


def waiting_card(commission: Commission, place: int | None = None) -> Card:
    if commission.state == State.RUNNING:
        title = f"{plain(commission.note)}…" if commission.budget else "Thinking it over…"
    else:
        title = {None: "In the queue", 1: "You are next in the queue"}.get(
            place, f"Number {place} in the queue"
        )
    budget = f", with a budget of **{gold(commission.budget)}**" if commission.budget else ""
    embed = discord.Embed(
        title=title,
        description=f"> {plain(commission.request, 700)}\n\nFor {bold(commission.character)}{budget}",
        colour=GOLD if commission.state == State.RUNNING else GREY,
    )
    return Card(embed.set_footer(text=f"Order {commission.id}"))


def commission_card(
    commission: Commission, merchant: str, picture: Picture | None, view: discord.ui.View | None
) -> Card:
    if commission.state in OPEN:
        return waiting_card(commission)
    if commission.item is None or picture is None:
        embed = discord.Embed(
            description=f"> {plain(commission.request, 700)}\n\n{plain(commission.note, 3000)}",
            colour=RED if commission.state == State.FAILED else GOLD,
        )
        embed.set_author(name=f"{merchant}, to {commission.character}")
        return Card(
            embed.set_footer(text=f"Order {commission.id}") if commission.state == State.FAILED else embed
        )
    embed = _item_embed(commission.item, picture, commission.budget)
    heading, text = _standing(commission, commission.item)
    embed.set_author(name=merchant).add_field(name=heading, value=text, inline=False)
    if commission.state in _CLOSED:
        embed.colour = GREY
    noun = "Item" if commission.state == State.BOUGHT else "Offer"
    return Card(embed.set_footer(text=f"{noun} {commission.id}"), picture, view)


def _standing(commission: Commission, item: Item) -> tuple[str, str]:
    buyer = bold(commission.character)
    if commission.state == State.BOUGHT:
        return "Sold", f"{buyer} {'paid' if commission.paid else 'owes'} **{gold(item.price)}**."
    if commission.state == State.AWAITING:
        return "Waiting for a game master", f"{buyer} pays only if this is approved."
    if commission.state in _CLOSED:
        return _CLOSED[commission.state], f"{buyer} paid nothing."
    return "Offered to", f"{buyer}\n{plain(commission.note, 500)}".strip()
