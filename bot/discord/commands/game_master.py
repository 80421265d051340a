"""`/gm`: gold, items and records."""

import discord
from discord import app_commands

from bot.discord import autocomplete
from bot.discord.commands.belongings import send_export
from bot.discord.confirmations import payout
from bot.discord.interactions import Interaction, game_master, player_of, respond, show_copies
from bot.discord.inventory_pages import inventory_card
from bot.discord.listings import ledger_embed, status_embed
from bot.discord.markup import bold, fitting, gold, notice, plain, who
from engine.errors import Refusal
from engine.exports import formats as exports
from engine.shop.inventories import Browse
from engine.storage.records import Character

_LEDGER_PAGE = 12
_GOLD_OPTIONS = {
    "amount": "How much gold",
    "player": "One player",
    "role": "Or everyone with this role",
    "character": "Which of the player's characters; the active one by default",
    "reason": "A note for the ledger",
}
_WHOSE = {"player": "Whose", "character": "Which of their characters; the active one by default"}


async def _holders(interaction: Interaction, role: discord.Role) -> list[str]:
    """Without the members intent, Discord answers only about people whom the bot can name."""
    if interaction.client.intents.members:
        members = await role.guild.chunk(cache=False)
    else:
        known = [int(user) for user in await interaction.client.shop.characters.players(role.guild.id)]
        members = []
        for batch in discord.utils.as_chunks(known, 100):
            members += await role.guild.query_members(user_ids=batch, limit=100, cache=False)
    return [str(m.id) for m in members if not m.bot and (role.is_default() or m.get_role(role.id))]


async def _adjust(
    interaction: Interaction,
    amount: int,
    player: discord.Member | None,
    role: discord.Role | None,
    character: str | None,
    reason: str,
    *,
    take: bool,
) -> None:
    if (player is None) == (role is None) or (role and character):
        raise Refusal("Name either one player, with a character if you like, or one role.")
    users = await _holders(interaction, role) if role else [player_of(interaction, player).user]
    moved = await interaction.client.shop.purses.adjust(
        player_of(interaction),
        users,
        amount,
        take=take,
        or_all=role is not None,
        character=character,
        note=reason,
        key=str(interaction.id),
    )
    lines = (f"{who(purse.name, purse.player)} `{change:+,}` → {purse.gold:,}" for purse, change in moved)
    embed = notice(fitting(lines) or "Nobody.", title=f"{'Took' if take else 'Granted'} {gold(amount)}")
    if role and not interaction.client.intents.members:
        embed.set_footer(text="A role reaches those of its members who have used the shop.")
    await respond(interaction, embed)


async def _customer(interaction: Interaction, member: discord.User, name: str | None) -> Character:
    characters, player = interaction.client.shop.characters, player_of(interaction, member)
    if not await characters.known(player):
        raise Refusal("They have not been to my shop yet.")
    return await characters.get(player, name)


class GameMaster(app_commands.Group, name="gm", description="Run the shop. For game masters."):
    async def interaction_check(self, interaction: Interaction) -> bool:  # type: ignore[override]
        try:
            await game_master(interaction)
        except Exception as error:  # The command tree hears only of its own kind of error here.
            raise app_commands.CheckFailure from error
        return True

    @app_commands.command()
    @app_commands.describe(**_GOLD_OPTIONS)
    @app_commands.autocomplete(character=autocomplete.characters)
    async def grant(
        self,
        interaction: Interaction,
        amount: int,
        player: discord.Member | None = None,
        role: discord.Role | None = None,
        character: str | None = None,
        reason: str = "",
    ) -> None:
        """Give gold to a player or a whole role."""
        await _adjust(interaction, amount, player, role, character, reason, take=False)

    @app_commands.command()
    @app_commands.describe(**_GOLD_OPTIONS)
    @app_commands.autocomplete(character=autocomplete.characters)
    async def take(
        self,
        interaction: Interaction,
        amount: int,
        player: discord.Member | None = None,
        role: discord.Role | None = None,
        character: str | None = None,
        reason: str = "",
    ) -> None:
        """Take gold from a player or a whole role."""
        await _adjust(interaction, amount, player, role, character, reason, take=True)

    @app_commands.command()
    @app_commands.describe(**_WHOSE)
    @app_commands.autocomplete(character=autocomplete.characters)
    async def inventory(
        self, interaction: Interaction, player: discord.User, character: str | None = None
    ) -> None:
        """Look at anyone's inventory."""
        card = await inventory_card(
            interaction.client.shop, await _customer(interaction, player, character), Browse()
        )
        await respond(interaction, **card.for_send())

    @app_commands.command()
    @app_commands.describe(
        player="Its owner", item="Part of its name, or its id", refund="Pay back what was paid for it"
    )
    @app_commands.autocomplete(item=autocomplete.their_items)
    async def revoke(
        self, interaction: Interaction, player: discord.User, item: str, refund: bool = False
    ) -> None:
        """Take an item away, with or without a refund."""
        shop, actor = interaction.client.shop, player_of(interaction)
        sale = await shop.inventories.revoke(actor, str(player.id), item, refund=refund)
        owner = bold(sale.character.name)
        text = (
            payout(sale, await shop.servers.rules(actor.server)) if refund else f"{owner} gets nothing back."
        )
        title = f"{'Refunded' if refund else 'Revoked'}: {plain(sale.owned.item.name, 200)}"
        await respond(interaction, notice(text, title=title))

    @app_commands.command()
    @app_commands.describe(player="Only this player's entries", page="1 is the newest")
    async def ledger(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        page: app_commands.Range[int, 1, 1_000_000] = 1,
    ) -> None:
        """Read every move of gold and items."""
        entries = await interaction.client.shop.purses.history(
            player_of(interaction).server,
            user=str(player.id) if player else None,
            limit=_LEDGER_PAGE,
            skip=(page - 1) * _LEDGER_PAGE,
        )
        await respond(
            interaction, ledger_embed("Ledger", entries).set_footer(text=f"Page {page}, newest first")
        )

    @app_commands.command()
    async def approvals(self, interaction: Interaction) -> None:
        """List the purchases that wait for approval, with buttons for the oldest."""
        waiting = await interaction.client.shop.offers.awaiting_approval(player_of(interaction).server)
        lines = (
            f"{who(offer.character, offer.player)}: {plain(offer.item.name)}, "
            f"{plain(offer.item.rarity)}, {gold(offer.item.price)}"
            for offer in waiting
        )
        await respond(
            interaction, notice(fitting(lines) or "Nothing is waiting.", title="Waiting for approval")
        )
        await show_copies(interaction, waiting[:3])

    @app_commands.command()
    @app_commands.rename(file_format="format")
    @app_commands.describe(file_format="CSV, JSON, an Avrae pack or Foundry VTT items", **_WHOSE)
    @app_commands.autocomplete(character=autocomplete.characters)
    async def export(
        self,
        interaction: Interaction,
        file_format: exports.Format = "csv",
        player: discord.User | None = None,
        character: str | None = None,
    ) -> None:
        """Download the server's items, or one character's."""
        if character and not player:
            raise Refusal("Name the player whose character that is.")
        only = (await _customer(interaction, player, character)).id if player else None
        owned = await interaction.client.shop.inventories.everything(
            player_of(interaction).server, character_id=only
        )
        await send_export(interaction, owned, file_format)

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """See the queue, the model's health and recent times."""
        status = await interaction.client.app.workers.status(player_of(interaction).server)
        await respond(interaction, status_embed(status))
