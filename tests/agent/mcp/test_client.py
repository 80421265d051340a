import asyncio
import json
import logging
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import psutil
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from engine.agent.mcp import client
from engine.agent.mcp.client import ServerReport, open_mcp_client
from engine.errors import Refusal

pytestmark = pytest.mark.slow  # These start servers.

UNRULY = {
    "command": sys.executable,
    "args": [str(Path(__file__).with_name("unruly_server.py"))],
    "tools": ["echo"],
}
LORE = UNRULY | {"lore": {"tool": "echo", "argument": "title"}}
UNAVAILABLE = "That tool is not available. Go on without it."


@pytest.fixture
def connect(tmp_path):
    def connect(**servers):
        path = tmp_path / "mcp.json"
        path.write_text(json.dumps({"mcpServers": servers}))
        return open_mcp_client(path)

    return connect


async def until_up(tools):
    async with asyncio.timeout(30):
        while not await tools.tools():
            await asyncio.sleep(0.02)


def test_no_config_means_no_tools_and_no_sdk():
    program = """
import asyncio, sys
from engine.agent.mcp.client import open_mcp_client
async def main():
    async with open_mcp_client(None) as tools:
        print(await tools.tools(), await tools.reports(), repr(await tools.lore("x")), "mcp" in sys.modules)
asyncio.run(main())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[] [] '' False\n"


async def test_only_allowed_tools_are_offered_or_callable(connect):
    async with connect(a=UNRULY | {"tools": ["notes.find", "echo"]}) as tools:
        assert [tool.name for tool in await tools.tools()] == ["notes_find", "echo"]
        assert await tools.call("notes_find", {"title": "Þór 斧"}) == "Þór 斧"
        assert await tools.call("hidden", {"title": "x"}) == UNAVAILABLE
        assert await tools.reports() == [ServerReport("a", ["notes_find", "echo"], None)]


async def test_no_tool_shadows_another(connect):
    first = UNRULY | {"tools": ["preview_item", "Finalize_Item", "echo", "absent"]}
    async with connect(a=first, b=UNRULY) as tools:
        a, b = await tools.reports()
    assert (a.tools, b.tools) == (["echo"], [])
    assert a.problem.count("the merchant has a tool of that name") == 2
    assert "has no tool absent" in a.problem
    assert b.problem == "echo is dropped: a has a tool of that name"


async def test_definitions_are_bounded(connect):
    async with connect(a=UNRULY | {"tools": ["wide", *(f"spare{n}" for n in range(9))]}) as tools:
        offered = await tools.tools()
        [report] = await tools.reports()
    assert sum(len(json.dumps(asdict(tool))) for tool in offered) <= client.MAX_ALL_TOOLS
    assert len(offered[0].description) <= client.MAX_TOOL_DESCRIPTION
    assert set(offered[0].parameters) == {"type", "properties"}
    assert set(offered[0].parameters["properties"]["title"]) == {"type", "description"}
    assert "wide is dropped" in report.problem
    assert "spare8 is dropped" in report.problem


async def test_results_are_one_bounded_line(connect):
    async with connect(a=LORE) as tools:
        assert len(await tools.call("echo", {"title": "x" * 99_999})) == client.MAX_RESULT
        assert len(await tools.lore("x" * 999)) == client.MAX_LORE
        assert await tools.call("echo", {"title": "a\n\x1bb\ud800"}) == "a b?"
        assert await tools.call("echo", {"title": "data"}) == '{"town": "Ys"}'
        assert await tools.call("echo", {"title": ""}) == "No result."


async def test_a_refused_call_leaves_the_server_up(connect):
    async with connect(a=LORE) as tools:
        assert await tools.call("echo", {"title": "fail"}) == "The tool failed. No such page."
        assert await tools.call("echo", {"title": "reject"}) == "The tool failed. Bad title."
        assert await tools.lore("fail") == ""
        assert await tools.lore("Ys") == "Ys"


@pytest.mark.parametrize(
    ("tool", "argument", "problem"),
    [("absent", "title", "has no lore tool absent"), ("echo", "query", "echo has no argument query")],
)
async def test_a_wrong_lore_source_is_reported(connect, tool, argument, problem):
    async with connect(a=UNRULY | {"lore": {"tool": tool, "argument": argument}}) as tools:
        [report] = await tools.reports()
    assert report.problem == problem


async def test_a_crashed_server_is_started_again(connect, monkeypatch):
    monkeypatch.setattr("engine.agent.mcp.connection.FIRST_PAUSE", 0.01)
    async with connect(a=LORE) as tools:
        assert await tools.call("echo", {"title": "crash"}) == UNAVAILABLE
        await until_up(tools)
        assert await tools.lore("back") == "back"


async def test_a_slow_server_is_set_aside(connect):
    async with connect(a=LORE | {"timeout": 0.5}) as tools:
        await until_up(tools)
        assert await tools.lore("hang") == ""
        assert await tools.lore("would be echoed") == ""
        assert await tools.reports() == [ServerReport("a", [], "did not answer in time")]


async def test_a_mute_server_spoils_no_other_and_is_stopped(connect):
    before = set(psutil.Process().children())
    mute = {"command": sys.executable, "args": ["-c", "import time; time.sleep(99)"], "timeout": 0.1}
    async with connect(mute=mute | {"tools": ["x"]}, a=LORE) as tools:
        assert await tools.lore("Ys") == "Ys"
        assert (await tools.reports())[0].problem == "did not start within 0.2 s"
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"command": "./absent"}, 'cannot be started ("command"'),
        ({"cwd": "absent"}, 'cannot be started ("cwd"'),
        ({"args": ["-c", "raise SystemExit(1)"]}, "closed the connection"),
    ],
)
async def test_a_server_that_cannot_start_is_reported(connect, change, problem):
    async with connect(a=LORE | change) as tools:
        assert (await tools.tools(), await tools.lore("Ys")) == ([], "")
        assert problem in (await tools.reports())[0].problem


async def test_cancelled_callers_do_not_disturb_others(connect):
    async with connect(a=LORE) as tools:
        for _ in ("while connecting", "while calling"):
            doomed = asyncio.create_task(tools.lore("hang"))
            await asyncio.sleep(0)
            doomed.cancel()
            with pytest.raises(asyncio.CancelledError):
                await doomed
            requests = [f"request {n}" for n in range(20)]
            assert await asyncio.gather(*map(tools.lore, requests)) == requests


async def test_an_error_passes_through_and_stops_the_server(connect):
    with pytest.raises(Refusal):
        async with connect(a=LORE) as tools:
            pid = int(await tools.lore("pid"))
            raise Refusal("No.")
    assert not psutil.pid_exists(pid)
    assert await tools.lore("Ys") == ""


async def test_a_stdio_server_gets_no_secrets_and_no_terminal(connect, monkeypatch, capfd):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    monkeypatch.setenv("MERCHANT_LLM_KEY", "secret")
    async with connect(a=LORE | {"env": {"OWN": "1"}}) as tools:
        names = set((await tools.lore("environment")).split())
    assert "OWN" in names
    assert not names & {"DISCORD_TOKEN", "MERCHANT_LLM_KEY"}
    assert capfd.readouterr() == ("", "")


async def test_an_http_server_that_sends_without_end_is_cut_off(connect):
    sent = []

    async def chunks():
        while sum(sent) < 400_000_000:
            sent.append(2**20)
            yield b" " * 2**20

    async def flood(_request):
        return web.Response(body=chunks(), content_type="application/json")

    app = web.Application()
    app.router.add_post("/mcp", flood)
    async with (
        TestServer(app) as server,
        connect(a={"url": str(server.make_url("/mcp")), "tools": ["a"]}) as tools,
    ):
        [report] = await tools.reports()
    assert report.problem == "sent more than 8 MB" and sum(sent) < 100_000_000


async def test_http_servers_and_their_secrets(connect, guarded_url, held_port, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("ALL_PROXY", f"http://127.0.0.1:{held_port}")  # It must not be asked.

    def server(url, token, tool):
        return {"url": f"{url}?key=sesame", "headers": {"Authorization": f"Bearer {token}"}, "tools": [tool]}

    async with connect(
        good=server(guarded_url, "open-sesame", "fit_budget"),
        locked=server(guarded_url, "wrong-sesame", "a"),
        down=server(f"http://127.0.0.1:{held_port}/mcp", "open-sesame", "b"),
    ) as tools:
        await until_up(tools)
        assert '"price":200' in await tools.call("fit_budget", {"prototype": "axe", "budget": 200})
        problems = [report.problem for report in await tools.reports()]
    assert problems == [None, "answered HTTP 401", "cannot be reached (ConnectError)"]
    assert "locked answered HTTP 401" in caplog.text
    assert "sesame" not in caplog.text


async def test_an_http_server_that_dies_raises_nothing(connect, serve_http):
    with serve_http() as url:
        context = connect(a={"url": url, "tools": ["list_prototypes"]})
        tools = await context.__aenter__()
        await until_up(tools)
    try:
        assert await tools.call("list_prototypes", {}) == UNAVAILABLE
        assert await tools.tools() == []
    finally:
        await context.__aexit__(None, None, None)
