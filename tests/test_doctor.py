import pytest
from pydantic import SecretStr

from engine.doctor import examine
from tests.support.model_server import completion, cooperate, error, painting


@pytest.fixture
def doctor(settings, model):
    async def run(**changed):
        chosen = settings.model_copy(update={"llm_url": model.url, **changed})
        return {finding.part: finding async for finding in examine(chosen)}

    return run


async def test_a_sound_installation_says_which_model_and_paints_a_sample(doctor, model):
    model.models, model.paint = ["qwen", "gemma"], painting()
    findings = await doctor(image_url=model.url)
    assert all(finding.ok for finding in findings.values()) and "painted" in findings["images"].detail
    assert "qwen gets tools mode" in findings["model"].detail
    assert "MERCHANT_LLM_MODEL: qwen, gemma" in findings["model"].detail


async def test_it_says_why_a_model_gets_guided_mode_and_tries_tools_again(doctor, model):
    model.default = lambda body: (
        error(400, "owl does not support tools") if "tools" in body else cooperate(body)
    )
    detail = (await doctor())["model"].detail
    assert "gets guided mode" in detail and "owl does not support tools" in detail
    model.default = cooperate
    assert "gets tools mode" in (await doctor())["model"].detail


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (lambda _: error(500, "sesame requires more system memory"), "[key] requires more system memory"),
        (lambda _: error(404, "model not found"), "_MODEL to one of: scripted"),
    ],
)
async def test_either_servers_own_words_are_shown(doctor, model, reply, advice):
    model.default = model.paint = reply
    findings = await doctor(image_url=model.url, llm_key=SecretStr("sesame"), image_key=SecretStr("sesame"))
    assert all(not findings[part].ok and advice in findings[part].detail for part in ("model", "images"))


@pytest.mark.parametrize("path", ["", "/api", "/v1/chat/completions"])
async def test_a_wrong_path_gets_the_right_one(doctor, model, path):
    url = model.url.removesuffix("/v1") + path
    findings = await doctor(llm_url=url, image_url=url)
    assert f"MERCHANT_LLM_URL={model.url} " in findings["model"].detail
    assert f"MERCHANT_IMAGE_URL={model.url} " in findings["images"].detail


async def test_one_fault_hides_no_other(doctor, model, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.llm.client.UNKNOWN_PATIENCE", 0)
    model.default = completion("", "length", reasoning_content="Hmm")
    findings = await doctor(
        mcp_config=tmp_path / "absent.json", image_url=model.url, image_key=SecretStr("é")
    )
    assert "absent.json" in findings["mcp"].detail and "enable_thinking" in findings["model"].detail
    assert "MERCHANT_IMAGE_KEY" in findings["images"].detail
    await model.stop()
    findings = await doctor(image_url=model.url)
    assert all(f"Nothing answers at {model.url}" in findings[part].detail for part in ("model", "images"))
