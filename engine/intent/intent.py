"""What a player wants, read once from their words."""

from collections.abc import Sequence

from pydantic import BaseModel

from engine.intent.follow_ups import Exchange, referred_to, theme_of
from engine.intent.reading import kinds_in, read_request
from engine.items.catalog import Catalog
from engine.items.item import Item, Stats
from engine.text import fold


class Intent(BaseModel):
    request: str = ""
    prototypes: list[
        str
    ] = []  # Those left open, with NONE if it may want no item. Empty: nothing that is sold.
    named: list[str] = []
    stressed: list[str] = []
    weights: Stats = {}  # Set when the model has guessed what the words leave unsaid.
    previous: Item | None = None  # The item that it builds on, and what that was made for.
    previous_request: str = ""
    language_line: str = ""


def read_intent(
    catalog: Catalog, request: str, budget: int, window: Sequence[Exchange], reworked: Exchange | None
) -> Intent:
    reading = read_request(catalog, request)
    earlier = reworked or referred_to(request, reading, window)
    previous = earlier.item if earlier else None
    # In a rework, "add a ring to the hilt" is no order for a ring.
    if reading.not_sold and (previous is None or reading.follows_up):
        return Intent(request=request)
    keeps_kind = previous and previous.prototype in reading.possible and not reading.wants_companion
    keys = reading.named or (
        [previous.prototype] if previous and keeps_kind else reading.hinted or reading.likely
    )
    too_dear = {key for key, entry in catalog.prototypes.items() if entry.base_price > budget}
    if (catalog.prototypes.keys() - too_dear) & set(keys):
        keys = [key for key in keys if key not in too_dear]
    return Intent(
        request=request,
        prototypes=keys,
        named=reading.named,
        stressed=reading.stressed,
        previous=previous,
        previous_request=theme_of(catalog, window, earlier) if earlier else "",
        language_line=reading.language_line,
    )


def recast(catalog: Catalog, request: str, prototype: str) -> str:
    """An earlier request as if it had asked for this prototype, so that only its theme carries over."""
    if len(folded := fold(request)) == len(request):
        for start, end, meaning in reversed(kinds_in(catalog, folded)):
            if meaning != prototype:
                request = request[:start] + prototype + request[end:]
    return request
