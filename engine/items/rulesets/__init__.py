"""To add a ruleset, subclass Catalog in a file here, list it below, and name it in a catalog's `ruleset`."""

from engine.items.catalog import Catalog
from engine.items.item import Quote, Sheet
from engine.items.rulesets.classic import Classic

RULESETS: dict[str, type[Catalog]] = {"classic": Classic}
DEFAULT_RULESET = "classic"  # Of a catalog, or a stored item, that names none.


def sheet_of(design: Quote) -> Sheet:
    return RULESETS[design.ruleset].sheet(design)
