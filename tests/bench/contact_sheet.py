"""Draw every kind in every rarity, on Discord's dark and light backgrounds.

python -m tests.bench.contact_sheet
"""

import io
import statistics
import time
from itertools import cycle
from pathlib import Path

from PIL import Image

from engine.art.sprites import draw
from engine.items.item import Item
from engine.items.loading import load_catalog

SHEET = Path(__file__).parents[2] / "docs" / "images" / "sprites.png"
BACKGROUNDS = ("#313338", "#ffffff")
CELL, GAP = 128, 8
# Thirteen, so that each row of twelve starts on another theme.
EPITHETS = "Venom Flaming Frost Thunder Tidal Elven Arcane Holy Bone Royal Blood Shadow Trusty"


def items():
    """One row for each rarity. The most common is plain, to show the drawings themselves."""
    catalog = load_catalog()
    epithets = cycle(EPITHETS.split())
    for tier, rarity in enumerate(catalog.rarities):
        for kind in catalog.prototypes:
            name = f"{next(epithets) if tier else 'Simple'} {kind}"
            grade = {"tier": tier, "rarity": rarity.name, "colour": rarity.colour}
            yield Item(**catalog.quote(kind, {}).model_dump() | grade, name=name, description="")


def main():
    rows, seconds = {}, []
    for item in items():
        start = time.perf_counter()
        png = draw(item)
        seconds.append(time.perf_counter() - start)
        picture = Image.open(io.BytesIO(png)).resize((CELL, CELL), Image.Resampling.LANCZOS)
        rows.setdefault(item.tier, []).append(picture)

    step = CELL + GAP
    width, height = len(rows[0]) * step + GAP, len(rows) * step + GAP
    sheet = Image.new("RGB", (width, height * len(BACKGROUNDS)))
    for panel, background in enumerate(BACKGROUNDS):
        top = panel * height
        sheet.paste(background, (0, top, width, top + height))
        for row, pictures in rows.items():
            for column, picture in enumerate(pictures):
                sheet.paste(picture, (GAP + column * step, top + GAP + row * step), picture)
    # A palette keeps the file small enough for a README.
    sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE).save(
        SHEET, optimize=True
    )
    print(f"{SHEET.name}: {SHEET.stat().st_size // 1024} KB")
    print(f"Median of {len(seconds)} draws: {statistics.median(seconds) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
