import pytest

from engine.intent.reading import read_request
from engine.items.loading import load_catalog

CATALOG = load_catalog("classic")


@pytest.mark.parametrize(
    ("request_text", "named"),
    [
        ("Two HATCHETS", ["axe"]),
        ("une epee", ["sword"]),
        ("给我一面盾", ["shield"]),
        ("a boot knife", ["dagger"]),
        ("ring mail", ["chestplate"]),
        ("not a bow. A lance, please", ["spear"]),
        ("a helm to go with my axe", ["helmet"]),
        ("looking for a sheild", ["shield"]),
        ("a gilded brestplate", ["chestplate"]),
        ("an oak staf", ["staff"]),
        ("an artisan's circle", []),
        ("a curious boost, fit to win a battle", []),
        ("Grog hates capes", []),
        ("a rainbow of words that speak", []),
    ],
)
def test_what_is_named(request_text, named):
    assert read_request(CATALOG, request_text).named == named


@pytest.mark.parametrize(
    ("request_text", "stressed"),
    [
        ("a swift mace", ["spd"]),
        ("not fast but tough", ["def"]),
        ("a slow lightning mace", []),
        ("a sword of light", []),
    ],
)
def test_what_is_stressed(request_text, stressed):
    assert read_request(CATALOG, request_text).stressed == stressed


@pytest.mark.parametrize(
    ("request_text", "not_sold"),
    [
        ("sword polish", True),
        ("a potion", True),
        ("a dagger to buy my freedom", False),
        ("can you sharpen the axe?", True),
        ("would you appraise this old shield?", True),
        ("fix this helmet", True),
        ("fix me up a helmet", False),
        ("a horse bow", False),
        ("a lance for my horse", False),
    ],
)
def test_what_is_not_sold(request_text, not_sold):
    assert read_request(CATALOG, request_text).not_sold == not_sold


def test_a_kind_mentioned_in_passing_is_meant_unless_other_gear_is_wanted():
    assert read_request(CATALOG, "goblins stole my bow").likely == ["bow"]
    assert read_request(CATALOG, "my spear is too slow, I need a new one").likely == ["spear"]
    assert "shield" in read_request(CATALOG, "something to carry with my bow").likely
    assert "shield" in read_request(CATALOG, "I need protection from their spears").likely


def test_asking_what_the_merchant_has_is_asking_for_it():
    assert read_request(CATALOG, "Have you a helm for sale?").named == ["helmet"]
    assert read_request(CATALOG, "I have a helm").named == []


def test_a_fight_does_not_rule_armour_out():
    assert read_request(CATALOG, "keep my head safe in a fight").hinted == ["helmet"]


def test_other_goods_beside_a_hint_are_left_to_the_model():
    reading = read_request(CATALOG, "a pony kicked me. I have a very sore head")
    assert (reading.not_sold, reading.hinted) == (False, ["helmet", "none"])
