"""Runs one order in this process, showing its steps."""

import asyncio
from pathlib import Path

from bot.terminal.output import tell
from engine.app import open_app
from engine.art.sprites import draw
from engine.queue.service import Role
from engine.settings import Settings
from engine.shop.admission import check_request
from engine.storage.records import OPEN, Commission, Order


async def place_and_wait(settings: Settings, order: Order, image: Path | None) -> Commission:
    check_request(order.request)
    if image is None:
        settings = settings.model_copy(update={"image_url": None})
    async with open_app(settings, Role.TERMINAL) as app:
        commission = await app.queue.reserve(order)
        try:
            if app.agent.model.embedded:
                tell("· Lighting the forge (the first time, this fetches the model and takes a few minutes)")
                await app.warm_up()
            await app.queue.run_reserved(commission)
            async for commission in app.queue.watch(commission.id, until_finished=True):  # noqa: B020
                if commission.state in OPEN and commission.note:
                    tell(f"· {commission.note}")
        except asyncio.CancelledError:
            await app.shop.runs.fail(commission, "Cancelled.")
            await app.shop.runs.finish(commission)
            raise
        if image and commission.item:
            image.write_bytes(await app.shop.inventories.painting(commission.id) or draw(commission.item))
        return commission
