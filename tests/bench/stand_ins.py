"""A scripted model and just enough of Discord's REST API, on loopback.

Discord keeps no messages here. It notes what it is sent, and GET /news hands the notes over.
"""

import asyncio
import json
import sys
import time
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from aiohttp import web

from tests.support.model_server import cooperate, model_server

APPLICATION = "900000000000000001"
CHANNEL = "900000000000000002"
_BOT = {"id": APPLICATION, "username": "merchant", "discriminator": "0", "avatar": None, "bot": True}


class Note(NamedTuple):
    """A message that Discord was sent: acknowledged (or any later progress), refused, offered or sold."""

    kind: str
    token: str
    at: float
    message: Any


def _json(content):
    # discord.py takes a content type with a charset for plain text.
    return web.Response(body=json.dumps(content).encode(), content_type="application/json")


def _message(message_id, sent):
    return {
        "id": message_id,
        "channel_id": CHANNEL,
        "type": 20,
        "author": _BOT,
        "content": "",
        "embeds": sent.get("embeds", []),
        "components": sent.get("components", []),
    }


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads(await (await (await request.multipart()).next()).text())
    return await request.json()


def _kind(sent):
    if sent.get("flags"):
        return "refused"
    if "merchant:buy:" in str(sent.get("components")):
        return "offered"
    return "sold" if "Sold" in str(sent.get("embeds")) else "acknowledged"


class FakeDiscord:
    """An interaction's token is its id, and so is the id of the message that answers it."""

    def __init__(self, latency):
        self._latency = latency
        self.notes = []
        self.first_answers = {}
        self._has_news = asyncio.Event()
        self.app = web.Application()
        self.app.add_routes(
            [
                web.get("/news", self._news),
                web.get("/users/@me", self._me),
                web.get("/oauth2/applications/@me", self._application),
                web.put("/applications/{application}/commands", self._nothing),
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.patch("/webhooks/{application}/{token}/messages/@original", self._edit),
                web.patch("/channels/{channel}/messages/{token}", self._edit),
                web.post("/webhooks/{application}/{token}", self._edit),
                web.delete("/webhooks/{application}/{token}/messages/@original", self._nothing),
                web.post("/channels/{channel}/messages", self._post),
            ]
        )

    async def _me(self, _request):
        return _json(_BOT)

    async def _application(self, _request):
        words = dict.fromkeys(("name", "description", "verify_key"), "merchant")
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return _json({"id": APPLICATION, "icon": None, "owner": _BOT, **words, **flags})

    async def _nothing(self, _request):
        return _json([])

    async def _callback(self, request):
        body, token = await _body(request), request.match_info["token"]
        self.first_answers[token] = body
        reply = {"interaction": {"id": token, "type": 2, "response_message_id": token}}
        if body["type"] in (4, 7):  # The others only say that an answer will follow.
            reply["resource"] = {"type": body["type"], "message": await self._take(token, body["data"])}
        return _json(reply)

    async def _edit(self, request):
        return _json(await self._take(request.match_info["token"], await _body(request)))

    async def _post(self, request):
        """Discord answers a repeated nonce with the first message."""
        sent = await _body(request)
        return _json(await self._take(str(int.from_bytes(sent["nonce"].encode()) % (2**61 - 1)), sent))

    async def _take(self, token, sent):
        message = _message(token, sent)
        if sent.get("embeds"):  # Bare words only hold the place of an answer.
            self.notes.append(Note(_kind(sent), token, time.time(), message))
            self._has_news.set()
        await asyncio.sleep(self._latency)
        return message

    async def _news(self, _request):
        await self._has_news.wait()
        self._has_news.clear()
        notes, self.notes = self.notes, []
        return _json(notes)


@asynccontextmanager
async def fake_discord(latency=0):
    discord = FakeDiscord(latency)
    runner = web.AppRunner(discord.app, access_log=None, shutdown_timeout=0.05, handler_cancellation=True)
    await runner.setup()
    # A short backlog would drop a burst's connections, and TCP waits a second to try again.
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
    discord.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield discord
    finally:
        await runner.cleanup()


async def _serve(delay, latency):
    async with model_server() as model, fake_discord(latency) as discord:

        async def answer(body):
            model.requests.clear()
            model.headers.clear()
            await asyncio.sleep(delay)
            return cooperate(body)

        model.default = answer
        print(discord.url, model.url, flush=True)
        await asyncio.to_thread(sys.stdin.read)  # Ends with the benchmark, however that ends.


@asynccontextmanager
async def stand_ins(delay, latency):
    """In a process of their own: a Discord that replies in `latency` seconds, a model that takes `delay`."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, str(delay), str(latency), stdin=pipe, stdout=pipe
    )
    try:
        yield (await process.stdout.readline()).decode().split()
    finally:
        process.stdin.close()
        await process.wait()


if __name__ == "__main__":
    asyncio.run(_serve(*map(float, sys.argv[1:])))
