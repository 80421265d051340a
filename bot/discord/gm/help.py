"""The game master's page of `/help`. It fits one phone screen."""

import discord

from bot.discord.markup import notice

_SECTIONS = {
    "Start": "`/gm setup` in five quick steps",
    "At the table": "`/gm loot` makes an item, free\n`/gm pay` pays or splits gold\n"
    "`/gm grant` and `take`, at once\n`/gm approvals` `shelf` `owed`",
    "Fix a mistake": "`/gm undo` reverses a ledger entry\n`/gm edit` or `revoke` any item",
    "Look": "`/gm ledger` `inventory`\n`/gm export` `status`",
    "Change the shop": "`/gm settings` for prices and rules\n`/gm catalog` picks a preset\n"
    "`/reload-prototypes` loads your own",
}


def gm_help_embed() -> discord.Embed:
    embed = notice("", title="Running the shop")
    for heading, text in _SECTIONS.items():
        embed.add_field(name=heading, value=text, inline=False)
    return embed
