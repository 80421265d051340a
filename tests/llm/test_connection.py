import gzip
import json
import os

import pytest
from aiohttp import web

from engine.errors import SetupError
from engine.llm.client import MAX_REPLY_BYTES
from engine.llm.connection import is_this_machine
from engine.llm.replies import BadTurn, ModelError
from tests.support.asking import ask
from tests.support.model_server import completion, model_server


@pytest.fixture
async def proxy(monkeypatch):
    """A second model server. Sent a request for another host, it answers that itself."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    async with model_server() as server:
        yield server


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"])
async def test_only_other_machines_are_reached_through_a_proxy(connect, model, proxy, monkeypatch, variable):
    monkeypatch.setenv(variable, proxy.url.removesuffix("/v1"))
    await ask(connect())
    await ask(connect(llm_url=model.url.replace("127.0.0.1", "localhost")))
    assert (len(model.requests), len(proxy.requests)) == (2, 0)
    await ask(connect(llm_url="http://models.invalid/v1"))
    assert proxy.headers[0]["Host"] == "models.invalid"


@pytest.mark.parametrize("variable", ["HTTPS_PROXY", "ALL_PROXY"])
async def test_a_proxy_that_cannot_be_used_matters_only_for_other_machines(connect, monkeypatch, variable):
    monkeypatch.setenv(variable, "socks4://me:sesame@proxy.invalid")
    assert (await ask(connect())).answer
    with pytest.raises(SetupError, match=variable) as raised:
        connect(llm_url="https://models.invalid/v1")
    assert "sesame" not in str(raised.value)


def test_the_names_of_this_machine():
    ours = [
        "localhost",
        "localhost.",
        "llm.localhost",
        "127.8.0.1",
        "127.1",
        "::1",
        "::ffff:127.0.0.1",
        "0.0.0.0",
    ]
    others = ["localhost.example", "notlocalhost", "127.0.0.1.example", "192.0.2.1", "2001:db8::1"]
    assert [host for host in ours + others if is_this_machine(host)] == ours


async def test_https_to_a_plain_server_names_the_cause(connect, model):
    with pytest.raises(ModelError, match=r"secure connection.*http or https"):
        await ask(connect(llm_url=model.url.replace("http:", "https:")))


def endless(status, sent):
    async def chunks():
        while sum(sent) < 400_000_000:
            sent.append(2**16)
            yield b"x" * 2**16

    return lambda _: web.Response(body=chunks(), status=status)


async def test_a_reply_is_cut_off_at_the_limit(connect, model):
    sent = []
    client, model.script = connect(), [endless(200, sent)]
    with pytest.raises(BadTurn, match="too large"):
        await ask(client)
    assert sum(sent) < 20 * MAX_REPLY_BYTES  # Sockets buffer some.
    assert (await ask(client)).answer


async def test_an_endless_error_keeps_its_status(connect, model):
    model.script = [endless(402, [])]
    with pytest.raises(ModelError, match="payment") as raised:
        await ask(connect())
    assert len(raised.value.for_operator) < 600


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (b"[" * 100_000, {}),
        (b'{"choices":' * 100_000, {}),
        (gzip.compress(b" " * (2 * MAX_REPLY_BYTES), 1), {"Content-Encoding": "gzip"}),
        (json.dumps(completion("[" * 200_000)).encode(), {}),
    ],
    ids=["lists", "objects", "packed", "content"],
)
async def test_a_deep_or_packed_reply_is_a_bad_turn(connect, model, body, headers):
    model.script = [web.Response(body=body, headers=headers)]
    with pytest.raises(BadTurn):
        await ask(connect())


async def test_other_encodings_of_a_good_reply_are_read(connect, model):
    good = json.dumps(completion('{"name": "Épée"}'), ensure_ascii=False)
    model.script = [
        web.Response(body=gzip.compress(good.encode()), headers={"Content-Encoding": "gzip"}),
        web.Response(body=good.encode("utf-8-sig"), content_type="text/plain", charset="latin-1"),
    ]
    client = connect()
    assert [(await ask(client)).answer for _ in range(2)] == [{"name": "Épée"}] * 2


@pytest.mark.parametrize(
    "reply",
    [
        lambda _: web.Response(body=b"not gzip", headers={"Content-Encoding": "gzip"}),
        lambda _: web.Response(body=b"[" * 100_000, status=500),
        lambda _: web.Response(body=b"9" * 100_000),
        lambda _: web.Response(body=b"\xff\xfe\x00"),
        lambda _: web.Response(status=204),
        lambda _: web.Response(status=307, headers={"Location": "/v1/chat/completions"}),
        lambda _: web.json_response(
            {"error": {"code": [1], "param": {}, "type": {}, "message": 7}}, status=400
        ),
    ],
)
async def test_a_broken_reply_ends_in_a_message(connect, model, reply):
    model.default = reply
    with pytest.raises(ModelError, match=r"^The model server"):
        await ask(connect())
