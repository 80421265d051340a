"""On the configured model: what a full memory window and a sprite add to a commission.

    python -m tests.bench.window

The same requests alternate between a player with an empty window and one with 30 long messages.
"""

import asyncio
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from engine.app import Role, open_app
from engine.art.sprites import draw
from engine.settings import load_settings
from engine.shop.memory import WINDOW, remember
from tests.support.helpers import ALICE, BOB, commission, make_item

PLAIN = ["a spear for a river warden", "something to guard my head", "a quick bow", "boots of dragon hide"]
FOLLOW_UPS = ["the same but faster", "now a shield to match"]
LONG_REQUEST = "a sword with a long history, " + "handed down by one more grandmother, " * 7


async def timed(app, player, request):
    await app.shop.memory.forget(player)
    if player == BOB:
        async with app.shop.database.write() as connection:
            for _ in range(WINDOW // 2):
                await remember(
                    connection, BOB, LONG_REQUEST, "Heirloom: It is old.", make_item(name="Heirloom")
                )
    await commission(
        app, "a mace", player=ALICE._replace(user="other")
    )  # So the server forgets the last prompt.
    before, started = replace(app.agent.model.usage), time.monotonic()
    item = (await commission(app, request, player=player)).item
    seconds, usage = time.monotonic() - started, app.agent.model.usage
    tokens = usage.prompt_tokens + usage.completion_tokens - before.prompt_tokens - before.completion_tokens
    return seconds, tokens / (usage.calls - before.calls), item


async def main():
    with tempfile.TemporaryDirectory() as home:
        settings = load_settings().model_copy(update={"home": Path(home), "database_url": None})
        async with open_app(settings, Role.WORKER) as app:
            await app.warm_up()
            empty, full = [], []
            for request in PLAIN:
                empty.append(await timed(app, ALICE, request))
                full.append(await timed(app, BOB, request))
            follow_ups = [await timed(app, BOB, request) for request in FOLLOW_UPS * 2]
    usual = median(seconds for seconds, _, _ in empty)
    print(f"empty window: median {usual:.1f} s")
    for name, runs in (("full window", full), ("full window, follow-ups", follow_ups)):
        ratio = median(seconds for seconds, _, _ in runs) / usual
        print(f"{name}: {ratio:.2f}x (target 1.5x), {max(tokens for _, tokens, _ in runs):.0f} tokens a call")
    drawings = []
    for _, _, item in empty + full + follow_ups:
        started = time.monotonic()
        draw(item)
        drawings.append(time.monotonic() - started)
    print(f"sprite: median {median(drawings) * 1000:.0f} ms, {median(drawings) / usual:.2%} (target 1%)")


if __name__ == "__main__":
    asyncio.run(main())
