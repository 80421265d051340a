"""Finds the item that an option means. Discord may send the id, the suggestion's label, or what was typed."""

import discord

from bot.discord.interactions import Interaction, respond
from bot.discord.markup import notice, plain, view_of
from engine.errors import Refusal
from engine.storage.records import OwnedItem, Player
from engine.text import fold, one_line, shorten

_MENU_ROWS = 25
_SEARCHED = 500


async def item_named(interaction: Interaction, typed: str, owner: Player, *, menu: str) -> OwnedItem | None:
    """An id finds anyone's item on the server, and a name only the `owner`'s.

    If several match, this answers with a menu of their ids, whose own id is `menu`, and returns None.
    """
    inventories, typed = interaction.client.shop.inventories, one_line(typed)
    try:
        return await inventories.get(owner.server, typed.rpartition("·")[2].strip(" `"))
    except Refusal:
        found = await inventories.search(owner, typed, _SEARCHED) if typed else []
    found = [owned for owned in found if fold(owned.item.name) == fold(typed)] or found
    if not found:
        raise Refusal("I know no item of that name or id. Pick one from the list as you type.")
    # Part of a name is only a guess, and some commands act without asking again.
    if len(found) == 1 and fold(found[0].item.name) == fold(typed):
        return found[0]
    options = [
        discord.SelectOption(
            label=shorten(owned.item.name, 100),
            description=shorten(
                f"{owned.id} · {owned.item.rarity} {owned.item.prototype} · {owned.character}", 100
            ),
            value=owned.id,
        )
        for owned in found[:_MENU_ROWS]
    ]
    view = view_of(discord.ui.Select(custom_id=menu, placeholder="Choose an item", options=options))
    await respond(interaction, notice(f"Which item do you mean by “{plain(typed)}”?"), view=view)
    return None
