"""What differs between two catalogs."""

from engine.items.catalog import Catalog


def changes(old: Catalog, new: Catalog) -> list[str]:
    """One line for each difference that a game master would want to hear of."""
    added = [key for key in new.prototypes if key not in old.prototypes]
    removed = [key for key in old.prototypes if key not in new.prototypes]
    lines = [f"{verb} {', '.join(keys)}" for verb, keys in (("added", added), ("removed", removed)) if keys]
    pairs = [
        (key, before[key], after[key])
        for before, after in ((old.stats, new.stats), (old.prototypes, new.prototypes))
        for key in after
        if key in before
    ]
    for key, before, after in pairs:
        was = before.model_dump(by_alias=True)
        edits = [
            f"{field} {was[field]} → {value}" if isinstance(value, int) else field
            for field, value in after.model_dump(by_alias=True).items()
            if value != was[field]
        ]
        if edits:
            lines.append(f"changed {key}: {', '.join(edits)}")
    if old.rarities != new.rarities:
        lines.append("changed rarities: " + ", ".join(new.terms().rarities).lower())
    return lines
