"""The replies that real servers are known to give, each against a loopback server."""

import asyncio
import json

import pytest
from aiohttp import web
from pydantic import SecretStr

from data import FOLDER
from tests.support.helpers import ALICE, commission, eventually, gold_of
from tests.support.model_server import LORE, completion, cooperate, error, guided_answer, tool_call

DESIGN = {"prototype": "sword", "spd_bonus": 3, "name": "Rainsong", "description": LORE}
CALL = {"name": "finalize_item", "arguments": DESIGN}
WORDS = json.dumps({"name": "Rainsong", "lore": LORE})


@pytest.mark.parametrize(
    "reply",
    [
        completion(json.dumps(CALL)),
        completion(
            f"Here it is:\n```json\n{json.dumps({'name': 'finalize_item', 'parameters': DESIGN})}\n```"
        ),
        completion(f"<tool_call>{json.dumps({'type': 'function', 'function': CALL})}</tool_call>"),
        completion(json.dumps([CALL])),
        completion(tool_calls=[{"id": "a", "function": CALL}]),
        completion(
            tool_calls=[tool_call("finalize_item", DESIGN | {"spd_bonus": "3", "prototype": "SWORD"})]
        ),
        completion(tool_calls=[tool_call("finalize_item", DESIGN | {"prototype": "Frost Longsword"})]),
        completion(tool_calls=[tool_call("finalize_item", DESIGN | {"atk_bonus": None, "spd_bonus": 3.0})]),
        completion(
            tool_calls=[
                tool_call("finalize_item", DESIGN),
                tool_call("finalize_item", DESIGN | {"name": "Two"}),
            ]
        ),
        completion(f'<think>{{"name": "preview_item", "arguments": {{}}}}</think>{json.dumps(CALL)}'),
        completion("", reasoning_content=json.dumps(CALL)),
    ],
)
async def test_a_tool_call_in_any_dress_is_used(start_app, model, reply):
    app = await start_app(llm_mode="tools")
    model.script = [reply]
    offer = await commission(app, "a sword")
    assert (offer.item.name, offer.item.bonuses["spd"], len(model.requests)) == ("Rainsong", 45, 1)
    assert len(await app.shop.offers.made_to(ALICE)) == 1


@pytest.mark.parametrize("key", ["axe", "war_axe"])
async def test_a_kind_over_the_budget_ends_the_run_with_its_price(start_app, model, tmp_path, key):
    fantasy = (FOLDER / "catalogs" / "fantasy.toml").read_bytes()
    catalog = tmp_path / "catalog.toml"
    catalog.write_bytes(fantasy.replace(b"prototypes.axe", f"prototypes.{key}".encode()))
    app = await start_app(llm_mode="tools", catalog=catalog)
    model.default = lambda _: completion(tool_calls=[tool_call("preview_item", {"prototype": key})])
    reply = await commission(app, "surprise me", 100)
    assert f"{key} would cost 140" in reply.note and len(model.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [
        completion(f'<think>Perhaps {{"name": "Secret", "lore": "A secret thought."}}</think>\n{WORDS}'),
        completion(f"a secret thought</think>{WORDS}"),
        completion("", reasoning_content=f'First {{"name": "Secret"}}, then {WORDS}'),
        completion(None, reasoning=WORDS),
        completion(f"```json\n{WORDS}\n```"),
        completion([{"type": "text", "text": WORDS}]),
        completion(WORDS + " " * 500, finish="length"),
    ],
)
async def test_a_guided_answer_in_any_dress_is_used(app, model, reply):
    model.script = [reply]
    item = (await commission(app, "a sword")).item
    assert (item.name, item.description, len(model.requests)) == ("Rainsong", LORE, 1)


BAD_TURNS = {
    "cut off": lambda _: completion('{"name": "Rain', finish="length"),
    "whitespace": lambda _: completion("\n \t" * 99, finish="length"),
    "prose": lambda _: completion("Certainly! What a fine idea."),
    "unparsed call": lambda _: error(500, "error parsing tool call: raw='{'"),
    "error under 200": lambda _: {"error": "Unexpected endpoint or method."},
    "no choices": lambda _: {"choices": []},
    "html": lambda _: web.Response(text="<html>", content_type="text/html"),
    "broken arguments": lambda _: completion(tool_calls=[tool_call("finalize_item", '{"prototype": "sw')]),
}


@pytest.mark.parametrize("mode", ["guided", "tools"])
async def test_a_bad_turn_is_retried_and_then_fails_clearly(start_app, model, mode):
    app = await start_app(llm_mode=mode)
    for name, reply in BAD_TURNS.items():
        model.script, model.default = [reply], cooperate
        assert (await commission(app, "a sword")).item, name
        model.default = reply
        model.requests.clear()
        failed = await commission(app, "a sword")
        assert failed.state == "failed" and "nothing usable" in failed.note, name
        assert len(model.requests) == 5 and '"sw"' not in json.dumps(model.requests), name
    assert await gold_of(app.shop) == 500


async def test_every_call_is_answered_under_an_id_of_its_own(start_app, model):
    app = await start_app(llm_mode="tools")
    preview = tool_call("preview_item", {"prototype": "sword"}, call_id="")
    model.script = [
        completion(tool_calls=[preview, tool_call("haggle", {}, call_id="")]),
        completion(tool_calls=[preview]),
    ]
    assert (await commission(app, "a sword")).item
    messages = model.requests[-1]["messages"]
    ids = [call["id"] for message in messages for call in message.get("tool_calls", [])]
    assert ids == [message["tool_call_id"] for message in messages if message["role"] == "tool"]
    assert len(set(ids)) == 3 and all(len(call_id) == 9 and call_id.isalnum() for call_id in ids)
    assert not any("tools" in body and "response_format" in body for body in model.requests)


@pytest.mark.parametrize(
    "reply", [completion("", "length", reasoning_content="Hmm"), completion("<think>Hmm", "length")]
)
async def test_endless_thinking_tells_the_operator_the_fix(start_app, model, reply):
    app = await start_app(llm_extra_body={"top_k": 7})
    model.default = reply
    note = (await commission(app, "a sword")).note
    assert "enable_thinking" in note and "MERCHANT_LLM_EXTRA_BODY" in note and "Hmm" not in note
    assert model.requests[0]["top_k"] == 7


async def test_a_loading_model_is_waited_for_and_the_player_told(app, model):
    model.default = lambda _: error(503, "Loading model")
    waiting = asyncio.create_task(commission(app, "a sword"))

    async def told():
        return any("loading its model" in run.note for run in await app.shop.commissions.unfinished())

    await eventually(told)
    model.default = cooperate
    assert (await waiting).item


async def test_a_server_that_dies_and_comes_back(app, model):
    await commission(app, "a sword")
    await model.stop()
    waiting = asyncio.create_task(commission(app, "an axe"))
    await eventually(lambda: app.agent.model.health == "does not answer")
    await model.start()
    assert (await waiting).item.prototype == "axe"


async def test_context_overflow_sends_less_memory(app, model):
    await commission(app, "remember the heron", budget=None)
    model.script = [lambda _: error(400, "the request exceeds the available context size")]
    assert (await commission(app, "what bird was it?", budget=None)).state == "answered"
    assert ["heron" in json.dumps(body) for body in model.requests[-2:]] == [True, False]


async def test_a_server_without_schemas_gets_the_prompt_alone(app, model):
    model.default = lambda body: (
        error(400, "'response_format.type' must be 'text'")
        if "response_format" in body
        else completion(WORDS)
    )
    assert (await commission(app, "a sword")).item.name == "Rainsong"


@pytest.mark.parametrize(
    ("status", "message", "variable"),
    [
        (401, "bad key sesame", "MERCHANT_LLM_KEY"),
        (404, "model 'x' not found", "MERCHANT_LLM_MODEL"),
        (404, "Not Found", "/v1"),
    ],
)
async def test_a_setting_at_fault_is_named_and_the_key_is_not(
    start_app, model, caplog, status, message, variable
):
    caplog.set_level("INFO")
    app = await start_app(llm_key=SecretStr("sesame"))
    model.default = lambda _: error(status, message)
    note = (await commission(app, "a sword")).note
    assert variable in note and "sesame" not in note + caplog.text and len(model.requests) == 1


async def test_settings_meant_for_openai_are_not_sent(start_app, model, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "private")
    assert (await commission(await start_app(), "a sword")).item
    assert "private" not in str(model.headers[0])


async def test_auto_keeps_tools_for_a_model_that_can(start_app, model, caplog):
    caplog.set_level("INFO", "engine")
    offer = await commission(await start_app(llm_mode="auto"), "a sword")
    assert offer.item.price == 300
    assert ["tools" in body for body in model.requests] == [True, True]
    assert all(
        f"commission={offer.id} tool '{name}'" in caplog.text for name in ("preview_item", "finalize_item")
    )


@pytest.mark.parametrize(
    "with_tools",
    [
        lambda _: error(400, "smollm2 does not support tools"),
        lambda _: error(500, "tools param requires --jinja flag"),
        lambda _: completion("I would love to."),
        lambda _: completion(tool_calls=[tool_call("finalize_item", DESIGN | {"prototype": "axe"})]),
        lambda _: completion(tool_calls=[tool_call("preview_item", {"prototype": "sword"})]),
    ],
    ids=["refused", "no template", "prose", "wrong kind", "never finishes"],
)
async def test_auto_turns_to_guided_and_remembers(start_app, model, with_tools):
    model.default = lambda body: (
        with_tools(body) if "tools" in body else completion(json.dumps(guided_answer(body)))
    )
    assert (await commission(await start_app(llm_mode="auto"), "a sword")).item.prototype == "sword"
    model.requests.clear()
    assert (await commission(await start_app(llm_mode="auto"), "a sword")).item
    assert ["tools" in body for body in model.requests] == [False]


async def test_ten_rounds_at_most_and_no_budget_from_the_model(start_app, model):
    app = await start_app(llm_mode="tools")
    model.default = completion(
        tool_calls=[tool_call("finalize_item", DESIGN | {"atk_bonus": 99, "budget": 9999, "price": 1})]
    )
    failed = await commission(app, "a sword")
    assert "10 rounds" in failed.note and len(model.requests) == 10
    assert "Over budget" in model.requests[-1]["messages"][-1]["content"]


async def test_the_deadline_ends_a_run(start_app, model):
    app = await start_app(deadline=0.5)
    model.open.clear()
    assert "MERCHANT_DEADLINE" in (await commission(app, "a sword")).note


async def test_one_bad_run_does_not_demote_a_model_that_has_used_tools_well(start_app, model):
    app = await start_app(llm_mode="auto")
    await commission(app, "a sword")
    model.script = [completion("Hmm."), completion("Hmm.")]
    assert (await commission(app, "a sword")).item
    assert app.agent.modes.current == "tools"
