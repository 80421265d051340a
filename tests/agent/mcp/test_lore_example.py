import os
import sys
from pathlib import Path

import pytest

from docs.examples.lore_server import MAX_ANSWER, search
from engine.agent.mcp.client import ServerReport, open_mcp_client

pytestmark = pytest.mark.slow  # These start servers.

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


async def test_the_sample_config_works_from_any_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)  # As `uv run` does.
    async with open_mcp_client(EXAMPLES / "mcp.json") as tools:
        assert await tools.reports() == [ServerReport("campaign", ["search_lore"], None)]
        assert "bronze bells" in await tools.lore("a sword from Gullmarrow")
        assert await tools.lore("a fast sword") == ""


@pytest.mark.parametrize(
    ("request_", "name", "detail"),
    [
        ("a shield from GULLMARROW", "Gullmarrow", "whalebone"),
        ("cinderfen boots", "Cinderfen", "salamander"),
        ("an axe of the Cinderfen", "Cinderfen", "since a dragon died"),
        ("Oswin's sword", "Oswin Tarrowby", "golden bees"),
        ("a dagger for ysolde", "Queen Ysoldé", "icicle"),
    ],
)
def test_a_name_finds_its_sentences(request_, name, detail):
    answer = search(EXAMPLES / "campaign", request_)
    assert name in answer
    assert detail in answer
    assert answer.endswith(".")
    assert len(answer) <= MAX_ANSWER


@pytest.mark.parametrize(
    "request_", ["", "A Fast Sword", "black iron for a dragon", "fit for a Queen", "customs of the people"]
)
def test_ordinary_words_find_nothing(request_):
    assert search(EXAMPLES / "campaign", request_) == ""


def test_notes_from_a_wiki_become_plain_text(tmp_path):
    note = "---\ntags: place\n---\n## History\nIt was *built* by [[Ana Vey|Ana]] on [salt](salt.md)\n"
    (tmp_path / "sword-coast.md").write_text(note, encoding="utf-8-sig", newline="\r\n")
    assert search(tmp_path, "a bow of the sword coast") == "Sword Coast: It was built by Ana on salt."
    assert search(tmp_path, "a sword with a history") == ""
