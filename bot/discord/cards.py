"""How an item, and a commission at each stage of its life, look in Discord."""

import asyncio
import io
import secrets
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle as Style

from bot.discord.item_embed import Picture, add_missed, item_embed, times
from bot.discord.markup import GOLD, GREY, RED, bold, gold, plain, view_of, who
from engine.agent.prompts import merchant_name
from engine.art.sprites import alt_text, draw
from engine.intent.choices import Choices
from engine.items.item import Item
from engine.shop.servers import Rules, percent_of
from engine.shop.shop import Shop
from engine.storage.records import OPEN, UNSETTLED, Commission, Offer, OwnedItem, Progress, Standing
from engine.text import shorten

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


def button(custom_id: str, label: str, style: Style = Style.grey) -> discord.ui.Button[Any]:
    """For a card that the courier draws, since the controls that answer it import the courier."""
    return discord.ui.Button(custom_id=custom_id, label=shorten(label, 80), style=style)


def owned_card(owned: OwnedItem, picture: Picture) -> Card:
    item, embed = owned.item, item_embed(owned.item, picture)
    embed.add_field(name="Owner", value=who(owned.character, owned.player), inline=False)
    use = f"merchant:use:{owned.id}:{once()}"
    buttons = [button(f"{use}:", "Use one", Style.blurple)] if item.consumable else []
    buttons += [button(f"{use}:{t.key}", f"Use {t.name}", Style.blurple) for t in item.traits if t.charges]
    buttons += [
        button(f"merchant:rename:{owned.id}", "Rename"),
        button(f"merchant:appraise:{owned.id}", "Sell"),
    ]
    return Card(embed.set_footer(text=f"Item {owned.id}"), picture, view_of(*buttons))


def once() -> str:
    """For the id of a button that may be pressed only once, each time that it is drawn."""
    return secrets.token_hex(6)


def _asked(commission: Commission) -> str:
    choices = Choices.model_validate(commission.choices)
    thing = " ".join([*choices.traits, choices.kind]).replace("_", " ").strip() + times(choices.quantity or 1)
    return plain(" · ".join(filter(None, [commission.request, thing, choices.name])), 800)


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
        description=f"> {_asked(commission)}\n\nFor {bold(commission.character)}{budget}",
        colour=GOLD if commission.state == Progress.RUNNING else GREY,
    )
    return Card(embed.set_footer(text=f"Order {commission.id}"))


async def _draft_card(shop: Shop, commission: Commission, draft: Item, merchant: str) -> Card:
    picture, price = await picture_of(shop, None, draft), percent_of(draft.price, commission.price_percent)
    embed = item_embed(draft, picture, price=price, budget=commission.budget).set_author(name=merchant)
    add_missed(embed, draft)
    words = f"For {bold(commission.character)}. The numbers are set, and its story follows."
    embed.add_field(name=f"{plain(commission.note, 200)}…", value=words, inline=False)
    return Card(embed.set_footer(text=f"Order {commission.id}"), picture)


async def commission_card(shop: Shop, commission: Commission) -> Card:
    """For one that has made no offer."""
    if commission.state in OPEN and not commission.draft:
        return waiting_card(commission)
    merchant = merchant_name((await shop.servers.rules(commission.server)).merchant_name)
    if commission.state in OPEN and commission.draft:
        return await _draft_card(shop, commission, commission.draft, merchant)
    words = f"> {_asked(commission)}\n\n{plain(commission.note, 3000)}"
    embed = discord.Embed(description=words, colour=GOLD).set_author(
        name=f"{merchant}, to {commission.character}"
    )
    if commission.state == Progress.FAILED:
        embed.set_footer(text=f"Order {commission.id}").colour = RED
    return Card(embed)


async def offer_card(shop: Shop, offer: Offer) -> Card:
    rules, standing = await shop.servers.rules(offer.server), offer.state == Standing.OFFERED
    picture, (heading, text) = (
        await picture_of(shop, offer.shelf_id or offer.id, offer.item),
        _standing(offer),
    )
    embed = item_embed(offer.item, picture, price=offer.price, budget=offer.budget if standing else 0)
    if offer.state in UNSETTLED:
        add_missed(embed, offer.item, offer.remarks)
    haggled = f"Haggled: rolled {offer.roll}, {f'{offer.discount}% off' if offer.discount else 'no luck'}."
    notes = [text, haggled if offer.roll else "", plain(offer.note, 500)]
    embed.add_field(name=heading, value="\n".join(filter(None, notes)), inline=False)
    embed.set_author(name=merchant_name(rules.merchant_name))
    embed.set_footer(text=f"Item {offer.item_id}" if offer.item_id else f"Offer {offer.id}")
    if offer.state in _CLOSED:
        embed.colour = GREY
    buttons = _offer_buttons(offer, rules)
    return Card(embed, picture, view_of(*buttons) if buttons else None)


def _offer_buttons(offer: Offer, rules: Rules) -> list[discord.ui.Button[Any]]:
    labels = _BUTTONS.get(offer.state, {})
    rarer = {}
    if offer.state == Standing.OFFERED and rules.haggle_percent and offer.roll is None:
        rarer["haggle"] = "Haggle"
    if offer.state == Standing.OFFERED and offer.other_kind:
        rarer["switch"] = f"I meant: {offer.other_kind.replace('_', ' ')}"
    buttons = []
    for verb, label in (labels | rarer).items():
        buttons.append(button(f"merchant:{verb}:{offer.id}", label, _STYLES.get(verb, Style.grey)))
        buttons[-1].row = int(verb in rarer)
    return buttons


def _standing(offer: Offer) -> tuple[str, str]:
    buyer = bold(offer.character)
    if offer.state == Standing.BOUGHT:
        return "Sold", f"{buyer} {'paid' if offer.paid else 'owes'} **{gold(offer.price)}**."
    if offer.state == Standing.AWAITING:
        return "Waiting for a game master", f"{buyer} pays only if this is approved."
    if offer.state in _CLOSED:
        return _CLOSED[offer.state], f"{buyer} paid nothing."
    return "Offered to", buyer
