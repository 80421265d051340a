"""Keeps each commission's message in step with its row.

Workers only write to the database. The courier shows whatever is stale there, so an offer
arrives from any machine and after any restart, and a late edit can never undo a purchase.
"""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.discord.cards import Card, commission_card, picture_of, waiting_card
from bot.discord.interactions import Interaction, in_time, respond
from bot.discord.offer_buttons import offer_view
from engine.agent.prompts import merchant_name
from engine.shop.shop import Shop
from engine.storage.records import OPEN, Commission, Order, State

log = logging.getLogger(__name__)

_AT_ONCE = 8
_RETRY_SECONDS = 5
_PROGRESS_SECONDS = 0.5  # A step that passes sooner is not worth an edit: nobody could read it.
_NOT_NEWS = (State.DECLINED, State.EXPIRED, State.REWORKED)  # Not worth a new message if the old one is gone.
_IN_PRIVATE = "I could not post this in the server's channel. `/offers` there shows any offer that stands."


@contextmanager
def _unless_final(commission: Commission) -> Iterator[None]:
    """Passes over a place that is gone, forbidden or archived. Discord having a bad moment still raises."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise
        log.info("commission=%s: Discord said %s", commission.id, error)


class Courier:
    def __init__(self, client: discord.Client, shop: Shop, *, paintings_follow: bool) -> None:
        self._client = client
        self._shop = shop
        self._paintings_follow = paintings_follow
        self.wake = asyncio.Event()
        # A live token can edit its reply without any channel permission.
        self._tokens: dict[str, Interaction] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._not_before: dict[str, float] = {}
        self._deliveries: dict[str, asyncio.Task[None]] = {}

    def _lock(self, commission_id: str) -> asyncio.Lock:
        return self._locks.setdefault(commission_id, asyncio.Lock())

    async def take_order(self, interaction: Interaction, order: Order) -> None:
        """Acknowledges only what is committed, and that reply is the message that becomes the offer."""
        order = replace(order, channel_id=interaction.channel_id)
        commission, place = await in_time(interaction, self._shop.intake.place(order))
        card = waiting_card(commission, place)
        async with self._lock(commission.id):
            if interaction.response.is_done():
                message_id: int | None = (await interaction.edit_original_response(**card.for_edit())).id
            else:
                message_id = (await interaction.response.send_message(**card.for_send())).message_id
            self._tokens[commission.id] = interaction
            await self._shop.commissions.mark_shown(commission, interaction.channel_id, message_id)

    async def show_copies(self, interaction: Interaction, offers: list[Commission]) -> None:
        """Private copies, with buttons that work like the originals."""
        for offer in offers:
            await respond(interaction, **(await self._card(offer)).for_send())

    async def _card(self, commission: Commission) -> Card:
        if commission.state in OPEN:
            return waiting_card(commission)
        rules = await self._shop.servers.rules(commission.server)
        picture = await picture_of(self._shop, commission.id, commission.item) if commission.item else None
        return commission_card(
            commission, merchant_name(rules.merchant_name), picture, offer_view(commission)
        )

    async def show(self, commission_id: str, pressed: Interaction | None = None) -> None:
        """Shows the present state, at once on the message whose button was `pressed`."""
        async with self._lock(commission_id):
            if (commission := await self._shop.commissions.get(commission_id)) is None:
                return
            card = await self._card(commission)
            place = commission.channel_id, commission.message_id
            if pressed and pressed.message:
                await pressed.edit_original_response(**card.for_edit())
                if pressed.message.id != commission.message_id:
                    return  # That was a copy. The original is still stale.
            elif not await self._edit(commission, card) and commission.state not in (*OPEN, *_NOT_NEWS):
                place = await self._send_anew(commission, card) or place
            await self._shop.commissions.mark_shown(commission, *place)
            if commission.state not in OPEN and (commission.finished or not self._paintings_follow):
                self._tokens.pop(commission_id, None)

    async def _edit(self, commission: Commission, card: Card) -> bool:
        if token := self._tokens.get(commission.id):
            with _unless_final(commission):
                await token.edit_original_response(**card.for_edit())
                return True
            self._tokens.pop(commission.id, None)
        if commission.channel_id and commission.message_id:
            with _unless_final(commission):
                channel = self._client.get_partial_messageable(commission.channel_id)
                await channel.get_partial_message(commission.message_id).edit(**card.for_edit())
                return True
        return False

    async def _send_anew(self, commission: Commission, card: Card) -> tuple[int, int] | None:
        """In the channel, or failing that to the player. The nonce makes a repeat after a crash harmless."""
        nonce = f"{commission.id}:{commission.message_id or 0:x}"[:25]
        player = discord.Object(int(commission.player))
        ping: dict[str, Any] = {
            "content": f"<@{player.id}>",
            "nonce": nonce,
            "allowed_mentions": discord.AllowedMentions(users=[player], everyone=False, roles=False),
        }
        if commission.channel_id:
            with _unless_final(commission):
                sent = await self._client.get_partial_messageable(commission.channel_id).send(
                    **card.for_send() | ping
                )
                return commission.channel_id, sent.id
        with _unless_final(commission):
            direct = await self._client.create_dm(player)
            await direct.send(_IN_PRIVATE, **replace(card, view=None).for_send(), nonce=nonce)
            return None
        log.error("commission=%s could not be shown anywhere; /offers still lists it", commission.id)
        return None

    async def deliver(self) -> None:
        """Starts showing what is stale. One slow channel holds up no other."""
        now = time.monotonic()
        self._not_before = {key: moment for key, moment in self._not_before.items() if moment > now}
        self._tokens = {key: token for key, token in self._tokens.items() if not token.is_expired()}
        skip = {*self._deliveries, *self._not_before}
        if not (room := _AT_ONCE - len(self._deliveries)):
            return
        for commission_id in await self._shop.commissions.stale(skip, room, progress_age=_PROGRESS_SECONDS):
            self._deliveries[commission_id] = asyncio.create_task(self._show_or_wait(commission_id))

    async def _show_or_wait(self, commission_id: str) -> None:
        try:
            await self.show(commission_id)
        except Exception as error:
            log.warning("commission=%s will be shown again shortly: %r", commission_id, error)
            self._not_before[commission_id] = time.monotonic() + _RETRY_SECONDS
        finally:
            del self._deliveries[commission_id]
            self.wake.set()

    async def stop(self) -> None:
        for delivery in self._deliveries.values():
            delivery.cancel()
        await asyncio.gather(*self._deliveries.values(), return_exceptions=True)
