import colorsys
import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageStat

from data import FOLDER
from engine.art.sprite_kit import kit
from engine.art.sprites import alt_text, draw, sprite_names
from engine.items.item import Item
from engine.items.loading import load_catalog

STYLE = kit().style
SWORD = load_catalog().quote("sword", {}).model_dump()


def item(name="Trusty", description="", **fields):
    return Item(**SWORD | fields, name=name, description=description)


def picture(of):
    return Image.open(io.BytesIO(draw(of)))


def assert_fills_the_frame_uncut(image):
    assert (image.format, image.mode, image.size) == ("PNG", "RGBA", (256, 256))
    left, top, right, bottom = image.getbbox()
    assert max(right - left, bottom - top) > 200
    assert min(left, top) > 0 and max(right, bottom) < 256


def requests():
    """Each variant that a word can ask for."""
    for sprite, drawing in kit().sprites.items():
        for node in drawing.iter():
            if words := node.get("data-words"):
                yield sprite, words.split()[0].rstrip("*")


def test_the_default_catalog_has_a_sprite_for_each_prototype():
    assert {*load_catalog().prototypes, "pistol", "rifle"} <= set(sprite_names())


@pytest.mark.parametrize("sprite", [*sprite_names(), "unknown"])
def test_every_tier_fits_the_frame_and_looks_different(sprite):
    images = [picture(item("Tidal", sprite=sprite, tier=tier)) for tier in range(len(STYLE.tiers))]
    for image in images:
        assert_fills_the_frame_uncut(image)
    assert len({image.tobytes() for image in images}) == len(images)


@pytest.mark.parametrize(("sprite", "word"), list(requests()))
def test_every_variant_fits_the_frame(sprite, word):
    assert_fills_the_frame_uncut(picture(item(word, sprite=sprite, prototype=sprite, tier=2)))


@pytest.mark.parametrize("theme", STYLE.themes)
def test_every_theme_has_its_parts(theme):
    assert {f"{theme}-{part}" for part in ("flare", "sigil", "mote")} <= set(kit().shared)
    themed = item(STYLE.themes[theme].words.split()[0].rstrip("*"), sprite="shield")
    assert STYLE.themes[theme].alt in alt_text(themed)
    assert_fills_the_frame_uncut(picture(themed))


@pytest.mark.parametrize(("name", "low", "high"), [("Frost", 180, 240), ("Flaming", 0, 40)])
def test_frost_looks_cold_and_fire_hot(name, low, high):
    image = picture(item(name, sprite="axe"))
    mean = ImageStat.Stat(image.convert("RGB"), image.getchannel("A")).mean
    assert low < colorsys.rgb_to_hsv(*mean)[0] * 360 < high


@pytest.mark.parametrize(
    ("name", "description", "alt"),
    [
        ("Justice", "A nice price: 120 gold.", "A sword."),
        ("Frostbite", "Forged in fire and flame.", "A sword bristling with ice."),
        ("Oath", "Cold to hold, yet it burns with a flame.", "A sword wreathed in flames."),
        ("ÉCLAIR", "", "A sword crackling with lightning."),
        ("寒冰之剑", "", "A sword bristling with ice."),
        ("Whisper", "A slim katana.", "A katana."),
        ("Crossbow", "", "A sword."),
    ],
)
def test_words_choose_the_picture(name, description, alt):
    assert alt_text(item(name, description)) == alt


def test_an_odd_variant_comes_only_on_request():
    assert {alt_text(item(f"No. {n}", sprite="bow")) for n in range(40)} == {"A bow and arrow."}
    assert alt_text(item(prototype="crossbow", sprite="bow")) == "A crossbow."


def test_daggers_differ():
    assert len({draw(item(f"No. {n}", sprite="dagger")) for n in range(10)}) == 10


def test_a_tier_past_the_last_is_drawn_as_the_last():
    assert draw(item(tier=9)) == draw(item(tier=len(STYLE.tiers) - 1))


def test_rarity_takes_the_catalogs_colour():
    colours = {colour for _, colour in picture(item(colour="#12ab34")).getcolors(256 * 256)}
    assert (0x12, 0xAB, 0x34, 255) in colours


@pytest.mark.parametrize("sprite", ["lute", "../items/sword", "sword.svg", ""])
def test_an_unknown_sprite_gets_its_categorys_emblem(sprite):
    weapon, armour = item(sprite=sprite), item(sprite=sprite, category="armour")
    assert (alt_text(weapon), alt_text(armour)) == ("An emblem of crossed blades.", "A winged badge.")
    assert draw(weapon) != draw(armour)


def test_markup_in_an_item_is_harmless():
    markup = '"/><rect width="999" height="999"/> & $ink'
    assert_fills_the_frame_uncut(picture(item(markup, markup, colour=markup, rarity=markup)))


def test_threads_draw_the_same_pictures():
    items = [item("Frost", sprite=sprite) for sprite in sprite_names()]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, items)) == [draw(one) for one in items]


def test_another_process_draws_the_same_picture():
    script = (
        "import sys; from engine.art.sprites import draw; from engine.items.item import Item;"
        "sys.stdout.buffer.write(draw(Item.model_validate_json(sys.argv[1])))"
    )
    sword = item("Frost", tier=3)
    other = subprocess.run(
        [sys.executable, "-c", script, sword.model_dump_json()],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        cwd=FOLDER.parent,
        capture_output=True,
        check=True,
    )
    assert other.stdout == draw(sword)
