"""The embedded server with SmolLM2-135M, which is downloaded and converted on the first run."""

import urllib.error
import urllib.request

import psutil
import pytest

from tests.support.helpers import commission, eventually


@pytest.mark.slow
async def test_a_real_model_makes_an_item_and_comes_back_after_dying(start_app):
    app = await start_app(llm_url=None, llm_mode="auto", llm_model="HuggingFaceTB/SmolLM2-135M-Instruct")
    await app.warm_up()
    item = (await commission(app, "a fast dagger for a thief", 150)).item
    assert item.prototype == "dagger" and 146 < item.price <= 150 and item.bonuses["spd"] >= 21
    assert item.name and item.description

    embedded = app.agent.model.embedded
    url = await embedded.url()
    assert url.startswith("http://127.0.0.1:")
    with pytest.raises(urllib.error.HTTPError, match="401"):
        urllib.request.urlopen(f"{url}/chat/completions", b"{}")

    [server] = [child for child in psutil.Process().children() if "embedded.server" in child.cmdline()[-1]]
    server.kill()
    await eventually(lambda: not embedded.running)
    assert (await commission(app, "a sturdy helmet", 150)).item.prototype == "helmet"


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "neither a file"), (b"<html>", "not a GGUF"), (b"GGUF!", "did not start")]
)
async def test_a_bad_model_file_names_the_variable(start_app, tmp_path, content, cause):
    if content:
        (tmp_path / "model.gguf").write_bytes(content)
    note = (
        await commission(await start_app(llm_url=None, llm_model=str(tmp_path / "model.gguf")), "a sword")
    ).note
    assert "MERCHANT_LLM_MODEL" in note and cause in note
