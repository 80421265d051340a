"""A burst of /commission: how soon each is answered, and whether each is served, and fairly.

python -m tests.bench.rush

Every interaction is handed to discord.py at one instant, and goes through the real command, courier,
queue and SQLite database, with the worker in the same process. The clock runs from that instant until
the fake Discord, in another process, has the acknowledgement or the refusal. One greedy player comes
first with a tenth of the burst; the others follow in a shuffled order, all new to the shop. Latecomers
then order together, to time a refusal by the full queue. Last, the queue drains, and whatever was
acknowledged must reach Discord as an offer.

The fake holds each connection for --latency before it replies, so that reusing one is not free.

Left out: the gateway's websocket, which would spread a burst out; TLS; and Discord's rate limits.
"""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter

from engine.settings import Settings
from tests.bench.figures import Targets, percentile
from tests.bench.loopback_bot import loopback_bot

GREEDY = 1
LATECOMERS = 50  # More than the places that have come free since the burst.
KINDS = ("sword", "axe", "bow", "dagger", "spear", "helmet", "shield", "mace")


class Rush:
    def __init__(self, gateway):
        self._gateway = gateway
        self.players = {}  # These four are by token.
        self.answers = {}
        self.waits = {}
        self.offers = {}

    async def order(self, players):
        """Sends an order for each at once, and returns their tokens when all are answered."""
        events = {}
        for player in players:
            number = len(self.players)
            request = f"a {KINDS[number % len(KINDS)]} for guard number {number}"
            token, events[token] = self._gateway.commission(player, request, 300)
            self.players[token] = player
        arrived = time.time()
        for event in events.values():
            self._gateway.send(event)
        await asyncio.sleep(len(events) / 500)  # Reading the news would slow the bot that is being timed.
        await self._until(lambda: events.keys() <= self.answers.keys())
        self.waits |= {token: self.answers[token].at - arrived for token in events if token in self.answers}
        return list(events)

    async def drain(self):
        await self._until(lambda: self.acknowledged() <= self.offers.keys())

    async def _until(self, done):
        while not done() and (notes := await self._gateway.news()):
            for note in notes:
                (self.offers if note.kind == "offered" else self.answers).setdefault(note.token, note)
            await asyncio.sleep(0.05)  # Asking for news must not be a load of its own.

    def acknowledged(self):
        return {token for token, note in self.answers.items() if note.kind == "acknowledged"}

    def outcome(self, token):
        if (note := self.answers.get(token)) is None:
            return "unanswered"
        if note.kind == "acknowledged":
            return note.kind
        reasons = {"queue is full": "queue full", "on the bench": "too many of their own"}
        return next((reason for words, reason in reasons.items() if words in str(note.message)), "error")

    def most_served_ahead(self, burst):
        """The most offers that any one player had while another still waited for a first."""
        served = [
            self.players[t] for t in sorted(burst & self.offers.keys(), key=lambda t: self.offers[t].at)
        ]
        last_first = max(served.index(player) for player in set(served))
        return max(Counter(served[: last_first + 1]).values())


async def main(options):
    greed = options.commissions // 10
    others = [2 + number % (options.players - 1) for number in range(options.commissions - greed)]
    random.Random(0).shuffle(others)
    settings = {"concurrency": options.slots, "queue_limit": options.queue_limit}
    async with loopback_bot(options.delay, options.latency, **settings) as gateway:
        rush, started = Rush(gateway), time.time()
        burst = await rush.order([GREEDY] * greed + others)
        latecomers = await rush.order(range(options.players + 1, options.players + 1 + LATECOMERS))
        late = [token for token in latecomers if rush.outcome(token) == "queue full"]
        await rush.drain()

    waits = [rush.waits.get(token, float("inf")) for token in burst]
    outcomes = Counter(map(rush.outcome, burst))
    print(f"{len(burst):,} commissions from {options.players} players; queue limit {options.queue_limit}")
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    print(f"Answered in {percentile(waits, 50):.3f} s at the median and {max(waits):.3f} s at worst")
    print(f"{len(rush.offers)} offers delivered in {time.time() - started:.0f} s\n")
    served = {rush.players[token] for token in burst if token in rush.offers}
    targets = Targets()
    targets.check("p99 from the burst to acknowledgement or refusal", percentile(waits, 99), "<", 1, " s")
    targets.check("Unanswered, or answered with an error", outcomes["unanswered"] + outcomes["error"], "=", 0)
    targets.check("Acknowledged but never offered", len(rush.acknowledged() - rush.offers.keys()), "=", 0)
    targets.check("Players who got nothing", options.players - len(served), "=", 0)
    # Two, since runs overlap: a second order may overtake the last of the first ones.
    targets.check("Most offers to one player before all had one", rush.most_served_ahead(set(burst)), "<=", 2)
    slowest = max((rush.waits[token] for token in late), default=float("inf"))
    targets.check(f"Slowest of {len(late)} later refusals by the full queue", slowest, "<", 1, " s")
    return targets.exit_status


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--commissions", type=int, default=1000)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--queue-limit", type=int, default=Settings().queue_limit)
    parser.add_argument("--slots", type=int, default=4, help="the model's parallel requests")
    parser.add_argument("--delay", type=float, default=0.4, help="seconds for each model call")
    parser.add_argument("--latency", type=float, default=0.1, help="seconds for each reply of Discord's")
    sys.exit(asyncio.run(main(parser.parse_args())))
