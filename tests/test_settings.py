import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine.errors import SetupError
from engine.settings import VARIABLES, Settings, load_settings

EXAMPLE = Path(__file__).parents[1] / ".env.example"


@pytest.fixture
def load(tmp_path, monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)

    def from_file(content):
        (tmp_path / ".env").write_bytes(content)
        return load_settings(tmp_path / ".env")

    return from_file


def test_the_example_lists_every_setting_and_changes_none(load):
    assert sorted(re.findall(r"^#? ?([A-Z_]+)=", EXAMPLE.read_text(), re.MULTILINE)) == sorted(VARIABLES)
    assert load(EXAMPLE.read_bytes()).model_dump() == Settings().model_dump()
    assert load(re.sub(rb"(?m)^# ([A-Z_]+=)", rb"\1", EXAMPLE.read_bytes())).llm_url


def test_a_file_as_people_save_it(load, monkeypatch):
    monkeypatch.setenv("MERCHANT_DEADLINE", "7")
    settings = load(
        b'\xef\xbb\xbfmerchant_llm_mode = "Tools"\r\n\r\nMERCHANT_LLM_URL=\r\nMERCHANT_DEADLINE=9\r\nOTHER=1'
    )
    assert (settings.llm_mode, settings.llm_url, settings.deadline) == ("tools", None, 7)


def test_a_size_as_people_write_it(load):
    for size in ("1024X768", "1024 × 768", "1024*768"):
        assert load(f"MERCHANT_IMAGE_SIZE={size}".encode()).image_size == "1024x768"


def test_postgresql_is_refused_on_windows(load, monkeypatch):
    monkeypatch.setattr("engine.settings.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(SetupError, match=r"MERCHANT_DATABASE_URL.*Windows.*SQLite"):
        load(b"MERCHANT_DATABASE_URL=postgresql://u@h/d")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"MERCHANT_LLM_ULR=x", "Did you mean MERCHANT_LLM_URL"),
        (b"DISCORD_TOKN=secret", "Did you mean DISCORD_TOKEN"),
        (b"MERCHANT_COLOUR=red", "not a setting"),
        (b"MERCHANT_CONCURRENCY=many", "MERCHANT_CONCURRENCY"),
        (b"MERCHANT_LLM_URL=localhost:8080", "MERCHANT_LLM_URL: must be a URL"),
        (b"MERCHANT_DATABASE_URL=mysql://u:secret@h/d", "MERCHANT_DATABASE_URL"),
        (b"MERCHANT_IMAGE_SIZE=large", "MERCHANT_IMAGE_SIZE: must be a width"),
        (b"MERCHANT_IMAGE_EXTRA_BODY={secret", "MERCHANT_IMAGE_EXTRA_BODY"),
        (b"\n\nDISCORD_TOKEN: secret", "line 3"),
        ("A=1".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(load, content, cause):
    with pytest.raises(SetupError, match=cause) as raised:
        load(content)
    assert "secret" not in str(raised.value)
