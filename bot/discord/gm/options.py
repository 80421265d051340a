"""Options that several commands take, with the limits that Discord enforces as they are typed."""

from discord.app_commands import Range

from engine.errors import Refusal
from engine.shop.characters import MAX_NAME
from engine.storage.records import MAX_GOLD

Gold = Range[int, 1, MAX_GOLD]
GoldOrNothing = Range[int, 0, MAX_GOLD]
CharacterName = Range[str, 1, MAX_NAME]
Phrase = Range[str, 1, 100]  # As long as a suggestion can be.


def whole_number(typed: str, what: str) -> int | None:
    """From a form, where Discord checks nothing. A blank gives None."""
    digits = "".join(typed.lower().replace(",", "").split()).removesuffix("gold").removesuffix("gp")
    if not typed.strip():
        return None
    if not digits.isdecimal() or len(digits) > 10 or int(digits) > MAX_GOLD:
        raise Refusal(f"{what} must be a whole number from 0 to {MAX_GOLD:,}. Nothing was changed.")
    return int(digits)
