import pytest

from data import FOLDER
from engine.errors import CatalogError
from engine.evaluation.cases import load_cases
from engine.items.changes import changes
from engine.items.loading import DEFAULT_CATALOG, load_catalog, parse_catalog

SOURCE = DEFAULT_CATALOG.read_bytes()


def test_a_file_as_people_save_it_reads_the_same():
    saved = b"\xef\xbb\xbf" + SOURCE.replace(b"\n", b"\r\n\r\n").replace(b"prototypes.axe", b"Prototypes.AXE")
    saved = saved.replace(b"base_price =", b"Base_Price =").replace(b'= "armour"', b'= "Armor"')
    assert changes(load_catalog(), parse_catalog(saved)) == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"base_price = 140", b"base_prise = 140", "prototypes.axe.base_prise: unknown key"),
        (b"base_price = 140", b"base_price = 0", "prototypes.axe.base_price"),
        (b"base_price = 140", b"base_price = true", "prototypes.axe.base_price"),
        (b"base_price = 140", b"base_price = ", "line"),
        (b"from_percent = 60", b"from_percent = 10", "must start at 0 and rise"),
        (b'"katana"', b'"hatchet"', '"hatchet" already means'),
        (b"prototypes.axe", b"prototypes.Sword", "twice"),
        (b"katana", b"\xe9p\xe9e", "UTF-8"),
    ],
)
def test_a_bad_catalog_names_the_entry_and_the_cause(old, new, cause):
    with pytest.raises(CatalogError, match=cause):
        parse_catalog(SOURCE.replace(old, new))


def test_the_shipped_requests_fit_their_catalogs():
    counts = {
        name: len(
            load_cases(
                FOLDER / "eval" / f"{name}.jsonl", load_catalog(FOLDER / "catalogs" / f"{catalog}.toml")
            )
        )
        for name, catalog in [("tuning", "fantasy"), ("held_out", "fantasy"), ("scifi", "scifi")]
    }
    assert counts["tuning"] + counts["held_out"] >= 100
