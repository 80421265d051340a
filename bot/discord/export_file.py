"""Items as a download, for a player or a game master."""

import asyncio

from bot.discord.interactions import Interaction, respond_with_file
from engine.exports import formats as exports
from engine.storage.records import OwnedItem


async def send_export(interaction: Interaction, owned: list[OwnedItem], file_format: exports.Format) -> None:
    written = await asyncio.to_thread(exports.export, owned, file_format)
    said = f"Items: {len(owned):,}. {written.note}".strip()
    await respond_with_file(interaction, said, written.filename, written.content)
