"""Options that several commands take, with the limits that Discord enforces as they are typed."""

from typing import Any

import discord
from discord.app_commands import Range

from bot.discord.interactions import Interaction
from engine.errors import Refusal
from engine.shop.characters import MAX_NAME
from engine.storage.records import MAX_GOLD
from engine.text import shorten

MENU_ROWS = 25
Gold = Range[int, 1, MAX_GOLD]
GoldOrNothing = Range[int, 0, MAX_GOLD]
CharacterName = Range[str, 1, MAX_NAME]
Phrase = Range[str, 1, 100]  # As long as a suggestion can be.


def text_box(
    custom_id: str, longest: int, *, required: bool = False, **more: Any
) -> discord.ui.TextInput[Any]:
    return discord.ui.TextInput(custom_id=custom_id, max_length=longest, required=required, **more)


def number_box(custom_id: str, **more: Any) -> discord.ui.TextInput[Any]:
    return text_box(custom_id, len(f"{MAX_GOLD:,}"), **more)


def menu_option(label: str, value: str, description: str = "") -> discord.SelectOption:
    return discord.SelectOption(
        label=shorten(label, 100), value=value, description=shorten(description, 100) or None
    )


def check_postable(interaction: Interaction, channel_id: int, *, pictures: bool = False) -> None:
    channel = interaction.guild and interaction.guild.get_channel_or_thread(channel_id)
    if channel_id == interaction.channel_id:  # Discord has worked these out, even for an unknown thread.
        channel, allowed = None, interaction.app_permissions
    else:
        allowed = channel.permissions_for(channel.guild.me) if channel else discord.Permissions.none()
    in_thread = isinstance(channel or interaction.channel, discord.Thread)
    sends = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    if not (allowed.view_channel and sends and allowed.embed_links and allowed.attach_files >= pictures):
        needed = "Embed Links and Attach Files" if pictures else "and Embed Links"
        raise Refusal(f"I need View Channel, Send Messages, {needed} in that channel.")


def whole_number(typed: str, what: str) -> int | None:
    """From a form, where Discord checks nothing. A blank gives None."""
    digits = "".join(typed.lower().replace(",", "").split()).removesuffix("gold").removesuffix("gp")
    if not typed.strip():
        return None
    if not digits.isdecimal() or len(digits) > 10 or int(digits) > MAX_GOLD:
        raise Refusal(f"{what} must be a whole number from 0 to {MAX_GOLD:,}. Nothing was changed.")
    return int(digits)
