"""The embedded server's child process, with SmolLM2-135M, which the first run downloads and converts."""

import asyncio
import json
import os
import subprocess
import sys

import httpx2
import psutil
import pytest

from engine.llm.embedded import process
from engine.llm.replies import ModelError
from tests.support.asking import ask
from tests.support.helpers import eventually

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"


def servers():
    return [child for child in psutil.Process().children() if "embedded.server" in "".join(child.cmdline())]


async def choice(client, question, choices):
    schema = {"type": "object", "properties": {"answer": {"enum": choices}}, "required": ["answer"]}
    reply = await ask(client, [{"role": "user", "content": question}], schema=schema, temperature=0)
    return reply.field("answer")


@pytest.mark.slow
async def test_a_real_model_chooses_by_the_question_and_comes_back_after_dying(connect):
    client = connect(llm_url=None, llm_model=SMALLEST)
    # The schema allows any of them each time, so only sound weights and a sound template get all three.
    capitals = {"France": "Paris", "Italy": "Rome", "Japan": "Tokyo"}
    for country, capital in capitals.items():
        assert await choice(client, f"What is the capital of {country}?", [*capitals.values()]) == capital

    url = await client.embedded.url()
    assert url.startswith("http://127.0.0.1:")
    assert httpx2.post(f"{url}/chat/completions", json={}, trust_env=False).status_code == 401

    [server] = servers()
    server.kill()
    await eventually(lambda: client.health == "has stopped")
    assert await choice(client, "What is the capital of Italy?", [*capitals.values()]) == "Rome"
    assert client.health == "answering"


@pytest.mark.slow
async def test_a_bad_model_file_names_the_variable_and_leaves_no_process(connect, tmp_path):
    (tmp_path / "model.gguf").write_bytes(b"GGUF!")
    client = connect(llm_url=None, llm_model=str(tmp_path / "model.gguf"))
    with pytest.raises(ModelError, match=r"MERCHANT_LLM_MODEL\) did not start"):
        await client.start()
    assert client.health == "did not start" and not servers()


@pytest.mark.slow
async def test_a_start_that_stalls_is_given_up(connect, monkeypatch):
    monkeypatch.setattr(process, "STALL_LIMIT", 0.5)
    client = connect(llm_url=None, llm_model="absent.gguf")
    starting = asyncio.create_task(client.start())
    [server] = await eventually(servers)
    server.suspend()
    assert client.health == "is starting"
    with pytest.raises(ModelError, match="no progress"):
        await starting
    assert not servers()


@pytest.mark.parametrize(("work", "outcome"), [(1, "address"), (0, "error")])
async def test_a_start_may_take_any_time_but_only_while_it_works(monkeypatch, work, outcome):
    loop = asyncio.get_running_loop()
    now = [loop.time()]
    monkeypatch.setattr(loop, "time", lambda: now[0])

    class Reports:
        beats = 0

        async def readline(self):
            self.beats += 1
            now[0] += process.STALL_LIMIT / 10
            await asyncio.sleep(0)
            return json.dumps({"worked": self.beats * work} if self.beats < 50 else {"address": "x"}).encode()

    assert list(await process._outcome(Reports())) == [outcome]


@pytest.mark.slow
def test_the_child_needs_no_open_input_and_ends_when_nobody_listens(tmp_path):
    """A read left pending on standard input deadlocks the first import of NumPy on Windows."""
    order = {
        "name": "absent.gguf",
        "adapter": "",
        "key": "k",
        "slots": 1,
        "models": os.devnull,
        "prefixes": str(tmp_path),
    }
    command = [sys.executable, "-m", "engine.llm.embedded.server"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        child.stdin.write(json.dumps(order))
        child.stdin.close()
        reports = map(json.loads, child.stdout)
        assert "neither a file" in next(report["error"] for report in reports if "error" in report)
        assert "worked" in next(reports)
        child.stdout.close()
        assert child.wait(30) == 0
