"""What every command and button can reach through `interaction.client`."""

from typing import Any

import discord

from bot.discord.courier import Courier
from engine.app import App


class ShopClient(discord.AutoShardedClient):
    def __init__(self, app: App, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, members=app.settings.members_intent),
            allowed_mentions=discord.AllowedMentions.none(),
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            max_messages=None,
            **options,
        )
        self.app, self.shop = app, app.shop
        self.courier = Courier(self, app.shop)

    def serves(self, server: int | None) -> bool:
        allowed = self.app.settings.allowed_servers
        return not allowed or server in allowed
