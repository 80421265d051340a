"""Asks an OpenAI-compatible image server for a painting of an item."""

import asyncio
import base64
import io
import json
import logging
import re

import openai
from PIL import Image

from data import FOLDER
from engine.items.item import Item
from engine.llm.connection import openai_client
from engine.settings import Settings
from engine.text import one_line

log = logging.getLogger(__name__)

SIZE = 512
MAX_REPLY_BYTES = 8_000_000
MAX_PIXELS = 2048 * 2048
MAX_BACKLOG = 50


def image_prompt(item: Item) -> str:
    style = one_line((FOLDER / "art-style.txt").read_text(encoding="utf-8-sig"))
    subject = re.sub(r"<[^>]*>", " ", f"{item.name}, a {item.rarity} {item.prototype}. {item.description}")
    # Servers read settings, weights and negative prompts out of <>, |, (), [], {}, : and --.
    words = re.sub(r"[^\w ,.'’!?。，-]|-{2,}|_", " ", subject)
    return f"{one_line(words)} {style}"


class Painter:
    def __init__(self, settings: Settings, url: str) -> None:
        self._client = openai_client(url, settings.image_key, settings.image_timeout)
        self._model = settings.image_model
        self._timeout = settings.image_timeout
        self._easels = asyncio.Semaphore(2)
        self._backlog = 0

    async def paint(self, job_id: str, item: Item) -> bytes | None:
        """A PNG, or None whatever goes wrong: the sprite is always there."""
        if self._backlog >= MAX_BACKLOG:
            log.warning("commission=%s keeps its sprite: %d paintings are waiting", job_id, self._backlog)
            return None
        self._backlog += 1
        try:
            async with self._easels, asyncio.timeout(self._timeout):
                reply = await self._request(image_prompt(item))
            return await asyncio.to_thread(_as_png, reply)
        except Exception as error:
            cause = (
                f"HTTP {error.status_code}"
                if isinstance(error, openai.APIStatusError)
                else type(error).__name__
            )
            log.warning("commission=%s keeps its sprite: no usable painting (%s)", job_id, cause)
            return None
        finally:
            self._backlog -= 1

    async def _request(self, prompt: str) -> bytes:
        reply = bytearray()
        async with self._client.images.with_streaming_response.generate(
            model=self._model or openai.omit, prompt=prompt, n=1, size="512x512", response_format="b64_json"
        ) as response:
            async for chunk in response.iter_bytes():
                reply += chunk
                if len(reply) > MAX_REPLY_BYTES:
                    raise OverflowError
        return bytes(reply)

    async def close(self) -> None:
        await self._client.close()


def _as_png(reply: bytes) -> bytes:
    """Encoded afresh, which proves it an image and drops whatever else the file carried."""
    encoded = base64.b64decode(json.loads(reply)["data"][0]["b64_json"])
    with Image.open(io.BytesIO(encoded), formats=["PNG", "JPEG", "WEBP"]) as image:
        if image.width * image.height > MAX_PIXELS:
            raise OverflowError
        picture = image.convert("RGBA")
    picture.thumbnail((SIZE, SIZE))
    png = io.BytesIO()
    picture.save(png, "PNG")
    return png.getvalue()
