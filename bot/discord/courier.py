"""Keeps each commission's message in step with its row.

Workers only write to the database. The courier shows whatever the outbox holds, so an offer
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

from bot.discord.answer import Answer, Edit
from bot.discord.cards import Card, commission_card, offer_card, waiting_card
from bot.discord.log_channels import is_final
from engine.shop.orders import Ticket
from engine.shop.shop import Shop
from engine.storage.records import OPEN, Delivery, Offer, Standing

Interaction = discord.Interaction[Any]
log = logging.getLogger(__name__)

_AT_ONCE = 8
_RETRY_SECONDS = 5
# Not worth a new message if the old one is gone.
_NOT_NEWS = (*OPEN, Standing.DECLINED, Standing.EXPIRED, Standing.REWORKED)
_IN_PRIVATE = "I could not post this in the server's channel. `/offers` there shows any offer that stands."


@contextmanager
def _unless_final(delivery: Delivery) -> Iterator[None]:
    """Passes over a place that is gone, forbidden or archived. Discord having a bad moment still raises."""
    try:
        yield
    except discord.HTTPException as error:
        if not is_final(error):
            raise
        log.info("commission=%s: Discord said %s", delivery.id, error)


class Courier:
    def __init__(self, client: discord.Client, shop: Shop, *, paintings_follow: bool) -> None:
        self._client = client
        self._shop = shop
        self._paintings_follow = paintings_follow
        self.wake = asyncio.Event()
        # A live token can edit its reply without any channel permission.
        self._tokens: dict[str, tuple[Interaction, Edit]] = {}
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._not_before: dict[str, float] = {}
        self._deliveries: dict[str, asyncio.Task[None]] = {}

    def _lock(self, order_id: str) -> asyncio.Lock:
        return self._locks.setdefault(order_id, asyncio.Lock())

    async def acknowledge(self, interaction: Interaction, ticket: Ticket) -> None:
        """This reply is the message that becomes the offer."""
        card, order_id = waiting_card(*ticket), ticket.commission.id
        async with self._lock(order_id):
            message_id, edit = await Answer.to(interaction).send(card.for_send(), public=True)
            if edit:
                self._tokens[order_id] = interaction, edit
            await self._shop.outbox.mark_shown(
                Delivery(id=order_id, channel_id=interaction.channel_id or 0, message_id=message_id)
            )

    async def show(self, order_id: str, pressed: Interaction | None = None) -> None:
        """Shows the present state, at once on the message whose button was `pressed`."""
        async with self._lock(order_id):
            # The revision is read first, so a change after it leaves the message due.
            delivery, commission = (
                await self._shop.outbox.get(order_id),
                await self._shop.commissions.get(order_id),
            )
            if not delivery or not (shown := await self._shop.offers.get(order_id) or commission):
                if pressed:
                    await Answer.to(pressed).send({"content": "That is done."}, public=False)
                return
            card = await (
                offer_card(self._shop, shown)
                if isinstance(shown, Offer)
                else commission_card(self._shop, shown)
            )
            if pressed and pressed.message:
                replaced = await Answer.to(pressed).replace(card.for_send())
                if not replaced or pressed.message.id != delivery.message_id:
                    return  # The original is still due.
            elif not await self._edit(delivery, card) and shown.state not in _NOT_NEWS:
                delivery = await self._send_anew(delivery, discord.Object(int(shown.player)), card)
            await self._shop.outbox.mark_shown(delivery)
            if shown.state not in OPEN and not (
                self._paintings_follow and commission and not commission.finished
            ):
                self._tokens.pop(order_id, None)

    async def _edit(self, delivery: Delivery, card: Card) -> bool:
        if token := self._tokens.get(delivery.id):
            with _unless_final(delivery):
                await token[1](**card.for_edit())
                return True
            self._tokens.pop(delivery.id, None)
        if delivery.message_id:
            with _unless_final(delivery):
                channel = self._client.get_partial_messageable(delivery.channel_id)
                await channel.get_partial_message(delivery.message_id).edit(**card.for_edit())
                return True
        return False

    async def _send_anew(self, delivery: Delivery, player: discord.Object, card: Card) -> Delivery:
        """In the channel, or failing that to the player. The nonce makes a repeat after a crash harmless."""
        nonce = f"{delivery.id}:{delivery.message_id or 0:x}"[:25]
        only_them = discord.AllowedMentions(users=[player], everyone=False, roles=False)
        with _unless_final(delivery):
            message: dict[str, Any] = card.for_send() | {"allowed_mentions": only_them, "nonce": nonce}
            sent = await self._client.get_partial_messageable(delivery.channel_id).send(
                f"<@{player.id}>", **message
            )
            return delivery.model_copy(update={"message_id": sent.id})
        with _unless_final(delivery):
            direct = await self._client.create_dm(player)
            await direct.send(_IN_PRIVATE, **replace(card, view=None).for_send(), nonce=nonce)
            return delivery
        log.error("commission=%s could not be shown anywhere; /offers still lists it", delivery.id)
        return delivery

    async def deliver(self) -> None:
        """Starts showing what is due. One slow channel holds up no other."""
        now = time.monotonic()
        self._not_before = {key: moment for key, moment in self._not_before.items() if moment > now}
        self._tokens = {key: token for key, token in self._tokens.items() if not token[0].is_expired()}
        skip = {*self._deliveries, *self._not_before}
        if not (room := _AT_ONCE - len(self._deliveries)):
            return
        for order_id in await self._shop.outbox.due(skip, room):
            self._deliveries[order_id] = asyncio.create_task(self._show_or_wait(order_id))

    async def _show_or_wait(self, order_id: str) -> None:
        try:
            await self.show(order_id)
        except Exception as error:
            log.warning("commission=%s will be shown again shortly: %r", order_id, error)
            self._not_before[order_id] = time.monotonic() + _RETRY_SECONDS
        finally:
            del self._deliveries[order_id]
            self.wake.set()

    async def stop(self) -> None:
        for delivery in self._deliveries.values():
            delivery.cancel()
        await asyncio.gather(*self._deliveries.values(), return_exceptions=True)
