"""`/gm`, and the check that comes before each of its commands."""

from discord import app_commands

from bot.discord.gm import (
    approvals,
    catalog,
    edit,
    gold,
    loot,
    owed,
    pay,
    records,
    settings,
    setup,
    shelf,
    undo,
)
from bot.discord.interactions import Interaction, game_master


class GameMaster(app_commands.Group, name="gm", description="Run the shop. For game masters."):
    def __init__(self) -> None:
        super().__init__()
        for module in (
            setup,
            loot,
            pay,
            gold,
            edit,
            undo,
            approvals,
            shelf,
            owed,
            records,
            settings,
            catalog,
        ):
            for command in module.COMMANDS:
                self.add_command(command)

    async def interaction_check(self, interaction: Interaction) -> bool:  # type: ignore[override]
        try:
            await game_master(interaction)
        except Exception as error:  # The command tree hears only of its own kind of error here.
            raise app_commands.CheckFailure from error
        return True
