"""What the worst model replies cost, under a cap of 1 GB of memory."""

import asyncio
import gzip
import json
import resource
import time
import timeit
from contextlib import suppress
from functools import partial

from aiohttp import web

from engine.llm.client import Model
from engine.llm.replies import MAX_CHARACTERS, BadTurn, normalise
from engine.settings import Settings
from tests.support.asking import ask
from tests.support.model_server import completion, model_server

PIECES = [
    "word ",
    "[",
    "{",
    '{"',
    '{"a":',
    '{"a":"',
    "{}",
    "{ ",
    "<think>",
    "<|channel|>final ",
    "to=functions.",
]


def repair(reply):
    with suppress(BadTurn):
        normalise(reply)


def seconds_to_repair(piece, characters):
    reply = completion(piece * (characters // len(piece)))
    return min(timeit.repeat(partial(repair, reply), number=1, repeat=5))


async def spaces(megabytes):
    for _ in range(megabytes):
        yield b" " * 10**6


async def refusals():
    packed = gzip.compress(b" " * 10**6) * 400
    replies = {
        "400 MB": web.Response(body=spaces(400)),
        "400 MB, gzipped": web.Response(body=packed, headers={"Content-Encoding": "gzip"}),
        "[ 100,000 times": web.Response(body=b"[" * 100_000),
        "content of 1.9 MB": web.Response(text=json.dumps(completion("[" * 1_900_000))),
    }
    async with model_server() as server:
        model = Model(Settings(llm_url=server.url))
        await ask(model)
        for name, reply in replies.items():
            server.script, started = [reply], time.perf_counter()
            try:
                await ask(model)
            except BadTurn:
                print(f"{name:<22}refused in {(time.perf_counter() - started) * 1000:6.1f} ms")
            else:
                raise SystemExit(f"{name} was not refused")
        await model.close()


def main():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    asyncio.run(refusals())
    for piece in PIECES:
        usual, longest = (seconds_to_repair(piece, MAX_CHARACTERS // share) for share in (10, 1))
        print(f"{piece!r:<22}repaired in {longest * 1000:5.1f} ms, {longest / usual:4.1f} times the shorter")


if __name__ == "__main__":
    main()
