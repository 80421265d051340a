"""Loot and approvals, as the game master and the players see them."""

from typing import Any

import discord
from discord import ButtonStyle as Style

from bot.discord.cards import Card, picture_of
from bot.discord.item_embed import add_missed, item_embed, item_title
from bot.discord.markup import GOLD, GREY, RED, bold, gold, notice, plain, view_of, who
from engine.shop.shop import Shop
from engine.storage.records import Offer, Standing

_LOOT_BUTTONS = {
    Standing.OFFERED: {
        "give": "Give",
        "drop": "Drop",
        "pin": "Shelve",
        "edit": "Edit",
        "rework": "Rework",
        "discard": "Discard",
    },
    Standing.DROPPED: {"back": "Take back"},
}
_LOOT_STANDING = {
    Standing.OFFERED: "**Give** it to someone, **Drop** it for the first to claim it, "
    "or **Shelve** it for sale.",
    Standing.DROPPED: "Dropped, and not yet claimed.",
    Standing.REWORKED: "Sent back for rework.",
    Standing.DECLINED: "Discarded.",
}
_VERDICTS = {"approve": "Approve", "reject": "Reject", "note": "Approve with a note"}
_STYLES = {"give": Style.green, "drop": Style.blurple, "approve": Style.green, "reject": Style.red}


def _buttons(template: str, labels: dict[str, str]) -> discord.ui.View | None:
    """Three to a row, which is what a phone fits."""
    buttons: list[discord.ui.Item[Any]] = [
        discord.ui.Button(
            custom_id=template.format(verb), label=label, style=_STYLES.get(verb, Style.grey), row=place // 3
        )
        for place, (verb, label) in enumerate(labels.items())
    ]
    return view_of(*buttons) if buttons else None


def resale_line(resale: int) -> str:
    return f"It sells back for {gold(resale) if resale else 'nothing'}."


async def loot_card(shop: Shop, loot: Offer) -> Card:
    picture = await picture_of(shop, loot.id, loot.item)
    if loot.holder:
        standing = f"{bold(loot.holder)} has it. {resale_line(loot.resale)}"
    else:
        standing = _LOOT_STANDING.get(loot.state) or plain(loot.note) or "It is gone."
    embed = item_embed(loot.item, picture)
    if loot.state == Standing.OFFERED:
        add_missed(embed, loot.item, loot.remarks)
    embed.add_field(name="Loot", value=standing, inline=False)
    view = _buttons(f"merchant:loot:{{}}:{loot.id}", _LOOT_BUTTONS.get(loot.state, {}))
    return Card(embed.set_footer(text=f"Item {loot.item_id or loot.id}"), picture, view)


async def drop_card(shop: Shop, loot: Offer) -> Card:
    """What the players see of loot: no price, which is the game master's to tell."""
    if loot.state != Standing.DROPPED and not loot.holder:
        return Card(notice("The game master took this loot back.", colour=GREY))
    picture = await picture_of(shop, loot.id, loot.item)
    embed = item_embed(loot.item, picture, prices=False).set_author(name="Loot!")
    if loot.holder:
        embed.add_field(name="Found by", value=bold(loot.holder), inline=False)
        return Card(embed.set_footer(text=f"Item {loot.item_id}"), picture)
    claim: discord.ui.Item[Any] = discord.ui.Button(
        custom_id=f"merchant:claim:{loot.id}", label="Claim", style=Style.green
    )
    return Card(embed.set_footer(text="The first to claim it keeps it."), picture, view_of(claim))


def _verdict(offer: Offer) -> tuple[str, str]:
    buyer, reason = bold(offer.character), f"\n> {plain(offer.note, 700)}" if offer.note else ""
    if offer.state == Standing.BOUGHT:
        return "Approved", f"{buyer} {'paid' if offer.paid else 'owes'} **{gold(offer.price)}**.{reason}"
    heading = {Standing.REJECTED: "Turned down", Standing.EXPIRED: "Expired"}.get(offer.state, "Withdrawn")
    return heading, f"{buyer} paid nothing.{reason}"


def outcome_card(offer: Offer) -> Card:
    heading, text = _verdict(offer)
    colour = GOLD if offer.state == Standing.BOUGHT else RED
    return Card(notice(text, title=f"{heading}: {item_title(offer.item)}", colour=colour))


async def approval_card(shop: Shop, offer: Offer) -> Card:
    """Once it is answered, it shrinks to the verdict."""
    if offer.state != Standing.AWAITING:
        return outcome_card(offer)
    picture = await picture_of(shop, offer.shelf_id or offer.id, offer.item)
    embed = item_embed(offer.item, picture, prices=False).set_author(name="Approval needed")
    asks = f"{who(offer.character, offer.player)}, for **{gold(offer.price)}**"
    embed.add_field(name="Buyer", value=asks, inline=False).set_footer(text=f"Offer {offer.id}")
    return Card(embed, picture, _buttons(f"merchant:verdict:{{}}:{offer.id}", _VERDICTS))
