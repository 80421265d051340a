"""A scripted model and just enough of Discord's REST API, on loopback and in a process of their own.

Discord keeps no messages here. It notes what it is sent, and GET /news hands the notes over.
"""

import asyncio
import json
import sys
import time
from contextlib import asynccontextmanager

from aiohttp import web

from tests.support.model_server import cooperate, model_server

APPLICATION = "900000000000000001"
CHANNEL = "900000000000000002"
_BOT = {"id": APPLICATION, "username": "merchant", "discriminator": "0", "avatar": None, "bot": True}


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


class FakeDiscord:
    """An interaction's token is its id, and so is the id of the message that answers it."""

    def __init__(self, latency):
        self._latency = latency
        self._notes = []
        self._has_news = asyncio.Event()
        self.app = web.Application()
        self.app.add_routes(
            [
                web.get("/news", self._news),
                web.get("/users/@me", self._me),
                web.get("/oauth2/applications/@me", self._application),
                web.put("/applications/{application}/commands", self._commands),
                web.post("/interactions/{id}/{token}/callback", self._callback),
                web.patch("/webhooks/{application}/{token}/messages/@original", self._edit),
                web.patch("/channels/{channel}/messages/{token}", self._edit),
            ]
        )

    async def _me(self, _request):
        return _json(_BOT)

    async def _application(self, _request):
        words = dict.fromkeys(("name", "description", "verify_key"), "merchant")
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return _json({"id": APPLICATION, "icon": None, "owner": _BOT, **words, **flags})

    async def _commands(self, _request):
        return _json([])

    async def _callback(self, request):
        body, token = await request.json(), request.match_info["token"]
        interaction = {"id": token, "type": 2, "response_message_id": token}
        if not (sent := body.get("data")):
            return _json({"interaction": interaction})
        message = _message(token, sent)
        self._note(
            "refused" if sent.get("flags") else "acknowledged", token, sent["embeds"][0]["description"]
        )
        await asyncio.sleep(self._latency)
        return _json({"interaction": interaction, "resource": {"type": body["type"], "message": message}})

    async def _edit(self, request):
        if has_picture := request.content_type == "multipart/form-data":
            sent = json.loads(await (await (await request.multipart()).next()).text())
        else:
            sent = await request.json()
        token = request.match_info["token"]
        message = _message(token, sent)
        if has_picture:
            heading = sent["embeds"][0]["fields"][-1]["name"]
            self._note({"Offered to": "offered", "Sold": "sold"}[heading], token, message)
        await asyncio.sleep(self._latency)
        return _json(message)

    def _note(self, kind, token, content):
        self._notes.append((kind, token, time.time(), content))
        self._has_news.set()

    async def _news(self, _request):
        await self._has_news.wait()
        self._has_news.clear()
        notes, self._notes = self._notes, []
        return _json(notes)


async def _serve(delay, latency):
    async with model_server() as model:

        async def answer(body):
            model.requests.clear()
            model.headers.clear()
            await asyncio.sleep(delay)
            return cooperate(body)

        model.default = answer
        runner = web.AppRunner(FakeDiscord(latency).app, access_log=None, shutdown_timeout=0.05)
        await runner.setup()
        # A short backlog would drop a burst's connections, and TCP waits a second to try again.
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
        print(f"http://127.0.0.1:{runner.addresses[0][1]}", model.url, flush=True)
        await asyncio.to_thread(sys.stdin.read)  # Ends with the benchmark, however that ends.
        await runner.cleanup()


@asynccontextmanager
async def stand_ins(delay, latency):
    """Yields the URLs of a Discord that replies in `latency` seconds and a model that takes `delay`."""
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
