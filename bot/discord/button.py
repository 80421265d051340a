"""The base of every button."""

import re
from typing import Any, Self

import discord

from bot.discord.interactions import Interaction, report_error


class ShopButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template="merchant:"):
    """All that it needs is in its id, so it works after a restart. The shop checks the rest again."""

    def __init__(
        self, custom_id: str, label: str = "", style: discord.ButtonStyle = discord.ButtonStyle.grey
    ) -> None:
        super().__init__(discord.ui.Button(custom_id=custom_id, label=label, style=style))

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(match[0])

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        fields = self.template.fullmatch(self.custom_id)
        assert fields
        try:
            await self.pressed(interaction, fields)
        except Exception as error:
            await report_error(interaction, error)

    async def pressed(self, interaction: Interaction, fields: re.Match[str]) -> None:
        raise NotImplementedError
