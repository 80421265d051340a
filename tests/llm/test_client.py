"""The ways in which real servers fail or refuse, each against a loopback server."""

import asyncio
import json

import pytest
from aiohttp import web
from pydantic import SecretStr

from engine.errors import SetupError
from engine.llm import client as client_module
from engine.llm import health
from engine.llm.client import MAX_TRIES, ContextOverflow, ToolsUnsupported
from engine.llm.replies import BadTurn, ModelError
from tests.support.asking import QUESTION, TOOLS, ask
from tests.support.helpers import eventually
from tests.support.model_server import completion, error

NAMED = completion('{"name": "Rainsong"}')


async def failure(client, **changed):
    with pytest.raises(ModelError) as raised:
        await ask(client, **changed)
    return raised.value


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(health, "monotonic", lambda: now[0])
    return now


@pytest.mark.parametrize(
    ("status", "words", "fields", "cause", "requests"),
    [
        (401, "bad key", {}, "MERCHANT_LLM_KEY", 1),
        (400, "API key not valid. Please pass a valid API key.", {}, "MERCHANT_LLM_KEY", 1),
        (402, "Insufficient Balance", {}, "credit or quota is spent", 1),
        (429, "Check your plan.", {"code": "insufficient_quota"}, "credit or quota is spent", 1),
        (429, "You exceeded your current quota", {}, "credit or quota is spent", 1),
        (400, "Your credit balance is too low", {}, "credit or quota is spent", 1),
        (403, "This model requires moderation. Your input was flagged", {}, "moderation", 1),
        (400, "Das geht nicht", {"code": "content_filter"}, "moderation", 1),
        (403, "Country, region, or territory not supported", {}, "forbids", 1),
        (404, "model 'x' not found", {}, "MERCHANT_LLM_MODEL", 1),
        (400, "x is not a valid model ID", {}, "MERCHANT_LLM_MODEL", 1),
        (404, "Not Found", {}, "/v1", 1),
        (407, "Who are you?", {}, "HTTP_PROXY", 1),
        (408, "Too slow", {}, "timed out", MAX_TRIES),
        (400, "No models loaded. Please load a model", {}, "no model loaded", MAX_TRIES),
        (500, "model requires more system memory (9 GiB)", {}, "too little memory", MAX_TRIES),
        (503, "CUDA out of memory", {}, "too little memory", MAX_TRIES),
        (500, "runner process has terminated", {}, "HTTP 500", MAX_TRIES),
        (418, "I am a teapot", {}, "HTTP 418", 2),
        (200, "Unexpected endpoint or method.", {}, "nothing usable", MAX_TRIES),
        (200, "Top up first", {"code": 402}, "credit or quota is spent", 1),
    ],
)
async def test_players_get_the_cause_and_the_operator_the_words(
    connect, model, caplog, status, words, fields, cause, requests
):
    caplog.set_level("DEBUG", "engine")
    model.default = lambda _: error(status, f"{words} \x1b[2J(key sesame)", **fields)
    client = connect(llm_key=SecretStr("sesame"))
    failed = await failure(client)
    assert cause in str(failed) and words not in str(failed) + client.health
    assert words in failed.for_operator and words in caplog.text
    assert not any(text in caplog.text + failed.for_operator for text in ("sesame", "\x1b"))
    assert len(model.requests) == requests
    assert (client.health == "answering") == (cause == "moderation")


@pytest.mark.parametrize(
    "reply",
    [
        lambda _: web.json_response({"error": "the heron is unwell"}, status=500),
        lambda _: web.json_response({"object": "error", "message": "the heron is unwell"}, status=400),
        lambda _: web.json_response([{"error": {"message": "the heron is unwell"}}], status=400),
        lambda _: web.json_response({"detail": [{"msg": "the heron is unwell", "input": "x"}]}, status=422),
        lambda _: error(400, "Provider returned error", metadata={"raw": "the heron is unwell"}),
        lambda _: web.Response(text="<h1>the heron\nis unwell</h1>", status=500),
        lambda _: web.Response(text="<h1>the heron is unwell</h1>"),
        lambda _: {"choices": [{"error": {"message": "the heron is unwell"}}]},
        lambda _: {"status": "the heron is unwell"},
    ],
)
async def test_the_words_are_found_wherever_a_server_keeps_them(connect, model, reply):
    model.default = reply
    assert "the heron is unwell" in (await failure(connect())).for_operator


@pytest.mark.parametrize("status", [408, 409, 425, 429, 500, 502, 503, 504, 524, 529])
async def test_a_passing_failure_is_tried_again_unchanged(connect, model, status):
    model.script = [error(status, "Not now"), NAMED]
    assert (await ask(connect())).answer == {"name": "Rainsong"}
    assert model.requests[0] == model.requests[1]


async def test_a_quota_for_the_minute_is_waited_out(connect, model):
    model.script = [error(429, "You exceeded your current quota. Please retry in 2s."), NAMED]
    assert (await ask(connect())).answer


async def test_retry_after_is_obeyed_unless_it_is_too_long(connect, model, monkeypatch):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(pauses.append(seconds) or 0))
    model.script = [error(429, "Slow down", {"Retry-After": wait}) for wait in ("7.5", "soon", "3600")]
    assert "is busy" in str(await failure(connect()))
    assert max(pauses) == 7.5 and len(model.requests) == 3


async def test_a_loading_model_is_waited_for_and_the_player_told_once(connect, model):
    notes = []

    async def notify(note):
        notes.append(note)

    model.script = [error(503, "Loading model") for _ in range(MAX_TRIES + 2)]
    assert (await ask(connect(), notify=notify)).answer
    assert notes == ["Waiting: the model server is loading its model"]


async def test_an_outage_has_one_clock_and_a_later_one_starts_afresh(connect, model, clock):
    def flapping(_):
        clock[0] += 40
        return error(503, "Loading model" if len(model.requests) % 2 else "Busy")

    client, model.default = connect(), flapping
    await failure(client)
    assert len(model.requests) == 5
    await failure(client)
    assert len(model.requests) == 6
    clock[0] += 3600
    model.script = [error(503, "Loading model"), NAMED]
    assert (await ask(client)).answer


async def test_a_server_is_waited_for_only_if_it_has_been_there(connect, model, monkeypatch):
    monkeypatch.setattr(client_module, "UNKNOWN_PATIENCE", 0)
    known = connect()
    await ask(known)
    await model.stop()
    waiting = asyncio.create_task(ask(known))
    assert "does not answer. Check MERCHANT_LLM_URL" in str(await failure(connect()))
    await eventually(lambda: known.health == "does not answer")
    await model.start()
    assert (await waiting).answer and known.health == "answering"


def refusing(*refusals):
    """A server that answers only when the request holds none of the texts that it objects to."""

    def reply(body):
        for text, status, words, fields in refusals:
            if text in json.dumps(body):
                return error(status, words, **fields)
        return NAMED

    return reply


MAX_TOKENS = ('"max_tokens"', 400, "Unsupported parameter", {"param": "max_tokens"})
TEMPERATURE = ('"temperature"', 400, "'temperature' does not support 0.5 with this model", {})


@pytest.mark.parametrize(
    ("refusal", "kept"),
    [
        (MAX_TOKENS, "max_completion_tokens"),
        (TEMPERATURE, "json_schema"),
        (("json_schema", 400, "'response_format.type' must be 'text'", {}), "max_tokens"),
        (("json_schema", 400, "Failed to parse response_format", {}), "max_tokens"),
        (("json_schema", 500, "Input should be 'text', got 'json_schema'", {}), "max_tokens"),
        (("json_schema", 501, "Structured outputs are not implemented", {}), "max_tokens"),
        (("strict", 422, "strict: Extra inputs are not permitted", {}), "json_schema"),
        (
            ("maxLength", 400, "Invalid schema for response_format: 'minLength' is not permitted", {}),
            "strict",
        ),
        (('"system"', 500, "System role not supported", {}), "Be brief."),
    ],
)
async def test_a_refused_part_is_left_out_from_then_on(connect, model, refusal, kept):
    client, model.default = connect(), refusing(refusal)
    assert (await ask(client)).answer and (await ask(client)).answer
    assert len(model.requests) == 3 and kept in json.dumps(model.requests[-1])


async def test_openais_reasoning_models_work_with_no_setting(connect, model):
    model.default = refusing(MAX_TOKENS, TEMPERATURE)
    assert (await ask(connect())).answer
    assert model.requests[-1]["max_completion_tokens"] > 1000 and "response_format" in model.requests[-1]


async def test_a_refused_tool_choice_keeps_the_tools(connect, model):
    model.default = refusing(("tool_choice", 400, "Invalid tool_choice type", {}))
    await ask(connect(), tools=TOOLS)
    assert "tools" in model.requests[-1] and "response_format" not in model.requests[-1]


async def test_a_schema_that_fails_without_a_word_is_dropped_only_for_that_turn(connect, model):
    client, model.default = connect(), refusing(("json_schema", 500, "Unexpected empty grammar stack", {}))
    assert (await ask(client)).answer and len(model.requests) == MAX_TRIES
    model.default = NAMED
    await ask(client)
    assert "response_format" in model.requests[-1]


async def test_a_concession_that_brought_no_answer_is_not_kept(connect, model):
    client = connect()
    model.script = [error(500, "GPU temperature too high"), error(401, "No")]
    await failure(client)
    await ask(client)
    assert model.requests[-1]["temperature"] == 0.5


async def test_the_operators_fields_have_the_last_word(connect, model):
    await ask(connect(llm_extra_body={"max_tokens": None, "temperature": 1, "top_k": 7}))
    assert "max_tokens" not in model.requests[0] and model.requests[0]["temperature"] == 1
    model.default = refusing(("top_k", 400, "Unrecognized request argument supplied: top_k", {}))
    assert "Check the top_k" in str(await failure(connect(llm_extra_body={"top_k": 7})))


@pytest.mark.parametrize(
    ("status", "words", "fields", "raised"),
    [
        (400, "smollm2 does not support tools", {}, ToolsUnsupported),
        (400, '"auto" tool choice requires --enable-auto-tool-choice', {}, ToolsUnsupported),
        (400, "Conversation roles must alternate user/assistant", {}, ToolsUnsupported),
        (500, "Conversation roles must alternate user/assistant", {}, ToolsUnsupported),
        (500, "tools param requires --jinja flag", {}, ToolsUnsupported),
        (404, "No endpoints found that support tool use", {}, ToolsUnsupported),
        (400, "Nein", {"param": "tools"}, ToolsUnsupported),
        (500, "error parsing tool call: raw='{'", {}, BadTurn),
        (400, "Adjust your prompt", {"code": "tool_use_failed"}, BadTurn),
        (400, "the request exceeds the available context size", {}, ContextOverflow),
        (400, "Too many tools", {"code": "context_length_exceeded"}, ContextOverflow),
        (413, "Payload Too Large", {}, ContextOverflow),
        (500, "Segmentation fault in /opt/server/tools/run.py", {}, ModelError),
        (402, "Tools cost extra", {}, ModelError),
    ],
)
async def test_what_a_failure_says_about_tools(connect, model, status, words, fields, raised):
    model.default = lambda _: error(status, words, **fields)
    with pytest.raises((BadTurn, ModelError)) as caught:
        await ask(connect(), tools=TOOLS)
    assert caught.type is raised


async def test_a_server_that_refuses_its_own_additions_gets_the_bare_turn(connect, model):
    call = {"id": "a", "type": "function", "function": {"name": "forge", "arguments": "{}"}}
    history = [
        {"role": "assistant", "content": "", "reasoning": "Hmm", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "a", "content": "Done"},
    ]
    model.default = refusing(("reasoning", 400, "property 'reasoning' is unsupported", {}))
    await ask(connect(), [*QUESTION, *history], tools=TOOLS)
    assert model.requests[-1]["messages"][2] == {"role": "assistant", "content": "", "tool_calls": [call]}


async def test_health_tells_of_a_server_that_hangs(connect, model, clock):
    client = connect()
    assert client.health == "not asked yet"
    await ask(client)
    clock[0] += 600
    assert client.health == "answering (when last asked, 10 min ago)"

    model.open.clear()
    for seconds, during, after in [(1, "answering", "answering"), (90, "no answer for 90 s", "in time")]:
        model.requests.clear()
        waiting = asyncio.create_task(ask(client))
        await eventually(lambda: model.requests)
        clock[0] += seconds
        assert during in client.health
        waiting.cancel()
        await asyncio.wait([waiting])
        assert after in client.health


async def test_a_turn_outside_any_commission_has_the_deadline_too(connect, model):
    client = connect(deadline=0.05)
    model.open.clear()
    assert "MERCHANT_DEADLINE" in str(await failure(client))
    assert client.health == "did not answer in time"


async def test_endless_thinking_names_the_fix_but_a_warm_up_raises_no_alarm(connect, model):
    client, model.default = connect(), completion("", "length", reasoning_content="Hmm")
    await failure(client, max_tokens=1)
    assert client.health == "answering"
    failed = await failure(client)
    assert "enable_thinking" in str(failed) and "Hmm" not in str(failed) and "thinking" in client.health


async def test_a_choice_among_models_is_announced_and_made_again_if_it_goes(connect, model, caplog):
    client, model.models = connect(), ["text-embedding-nomic", "qwen", "gemma"]
    await ask(client)
    assert model.requests[0]["model"] == "qwen"
    assert "Using qwen" in caplog.text and "MERCHANT_LLM_MODEL: qwen, gemma" in caplog.text
    model.models, model.script = ["gemma"], [error(404, "model not found")]
    await failure(client)
    await ask(client)
    assert model.requests[-1]["model"] == "gemma"


async def test_settings_meant_for_openai_are_not_sent(connect, model, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private\nAuthorization: Bearer private")
    await ask(connect())
    await ask(connect(llm_key=SecretStr("sesame")))
    assert "private" not in str(model.headers) and model.headers[1]["Authorization"] == "Bearer sesame"


async def test_a_key_that_cannot_be_sent_is_named_and_not_shown(connect):
    with pytest.raises(SetupError, match=r"^MERCHANT_LLM_KEY holds") as raised:
        connect(llm_key=SecretStr("sesame…"))
    assert "sesame" not in str(raised.value)


async def test_usage_that_makes_no_sense_is_ignored(connect, model):
    client = connect()
    model.script = [NAMED | {"usage": usage} for usage in (None, "lots", {"prompt_tokens": "1"})]
    for _ in range(4):
        await ask(client)
    assert (client.usage.calls, client.usage.prompt_tokens) == (4, 20)
