"""SIGKILL at each boundary of a commission."""

import asyncio
import base64

import pytest

from engine.art.sprites import draw
from engine.queue.dispatcher import MAX_CRASHES
from tests.bench.kills import run_kills
from tests.support import crash_programs
from tests.support.crash import asked, only_on, place, tally
from tests.support.crash_child import KillPoint
from tests.support.helpers import ALICE, BOB, gold_of, make_item, make_offer
from tests.support.model_server import cooperate, error

pytestmark = pytest.mark.slow

BOUNDARIES = {
    "before enqueueing": KillPoint("dbos:DBOS.enqueue_workflow_async"),
    "after enqueueing": KillPoint("dbos:DBOS.enqueue_workflow_async", after=True),
    "taken but not started": KillPoint("engine.shop.commissions:Commissions.start"),
    "between nodes": KillPoint("engine.agent.nodes.fit:run"),
    "before writing": KillPoint("engine.agent.nodes.write:run"),
    "after writing": KillPoint("engine.shop.commissions:Commissions.offer"),
    "inside the purchase": KillPoint("engine.shop.offers:add_item", after=True),
    "after offering": KillPoint("engine.shop.commissions:Commissions.offer", after=True),
}


@pytest.mark.parametrize(
    ("database_url", "boundary"),
    [("sqlite", boundary) for boundary in BOUNDARIES]
    + [("postgres", boundary) for boundary in ("after enqueueing", "between nodes", "inside the purchase")],
    indirect=["database_url"],
)
async def test_a_killed_run_resumes_without_repeating_a_model_call(machines, shop, model, boundary):
    order = await place(shop, buy_at_once=True)
    await machines.merchant("worker", "--drain", kill=BOUNDARIES[boundary]).dies()
    await machines.drain()
    assert (await shop.offers.get(order)).state == "bought"
    assert len(asked(model)) == 2
    assert await tally(shop) == (1, 1, 1)


async def test_only_the_model_call_that_was_cut_short_is_repeated(machines, shop, model):
    model.script = [lambda body: model.open.clear() or cooperate(body)]
    await place(shop)
    worker = machines.merchant("worker", "--drain")
    await worker.until(lambda: len(asked(model)) == 2)
    await worker.kill()
    model.open.set()
    await machines.drain()
    choosing, cut_short, repeated = asked(model)
    assert choosing != cut_short == repeated
    assert await tally(shop) == (1, 0, 0)


@only_on("sqlite")
async def test_a_run_killed_just_after_failing_stays_failed(machines, shop, model):
    model.script = [error(401, "no")]
    order = await place(shop)
    point = KillPoint("engine.shop.commissions:Commissions.finish", after=True)
    await machines.merchant("worker", "--drain", kill=point).dies()
    await machines.drain()
    assert "refused the key" in (await shop.commissions.get(order)).note
    assert len(asked(model)) == 1


@only_on("sqlite")
async def test_a_painting_cut_short_is_made_for_the_offer_that_stands(machines, shop, model):
    picture = base64.b64encode(draw(make_item())).decode()
    order = await place(shop, "a sword")
    model.paint = lambda _: asyncio.Event().wait()
    point = KillPoint("engine.shop.commissions:Commissions.offer", after=True)
    await machines.merchant("worker", "--drain", kill=point, image_url=model.url).dies()
    await shop.offers.buy(ALICE, order)
    model.paint = {"data": [{"b64_json": picture}]}
    await machines.drain(image_url=model.url)
    assert await shop.inventories.painting(order)
    assert len(asked(model)) == 1
    assert await tally(shop) == (1, 1, 1)


POSTING = {
    "before acknowledging": KillPoint("engine.shop.intake:Intake.place", after=True),
    "before posting": KillPoint("bot.discord.courier:Courier.show"),
    "after posting": KillPoint("tests.support.crash_programs:_Discord.edit", after=True, only="Rainsong"),
}


@only_on("sqlite")
@pytest.mark.parametrize(
    "kills", [["before posting"], ["after posting"], ["before acknowledging", "after posting"]], ids=", ".join
)
async def test_the_player_sees_one_offer(machines, shop, model, kills):
    bots = []
    for kill in kills:
        request = None if bots else "a sword"
        bots.append(await machines.start(crash_programs.bot, request, kill=POSTING[kill]).dies())
    bots.append(await machines.start(crash_programs.bot).succeeds())
    [title] = {message: " ".join(title) for bot in bots for message, *title in bot.said("shown")}.values()
    assert "Rainsong" in title
    assert len(asked(model)) == 1
    assert await tally(shop) == (1, 0, 0)


@pytest.mark.parametrize(
    ("point", "charges"),
    [
        (KillPoint("engine.shop.offers:move", after=True), 0),
        (KillPoint("engine.shop.offers:settle", after=True), 0),
        (KillPoint("engine.shop.offers:Offers.buy", after=True), 1),
    ],
    ids=["gold taken", "all but committed", "committed"],
)
async def test_a_killed_buy_happens_whole_or_not_at_all(machines, shop, point, charges):
    offer = await make_offer(shop)
    await machines.start(crash_programs.buy, offer.id, kill=point).dies()
    assert await tally(shop) == (1, charges, charges)
    again = machines.start(crash_programs.buy, offer.id)
    await again.ended()
    assert ("bought already" in again.output) == bool(charges)
    assert await tally(shop) == (1, 1, 1)
    assert await gold_of(shop) == 500 - offer.item.price


@only_on("sqlite")
@pytest.mark.parametrize("boundary", ["taken but not started", "between nodes", "inside the purchase"])
async def test_a_worker_finishes_a_killed_terminal_command(machines, shop, model, boundary):
    command = ("commission", "surprise me 7", "--budget", "300", "--buy")
    await machines.merchant(*command, kill=BOUNDARIES[boundary]).dies()
    await machines.drain()
    assert len(asked(model)) == 2
    assert await tally(shop) == (1, 1, 1)


@only_on("sqlite")
async def test_a_run_that_kills_every_worker_is_given_up_and_its_neighbour_is_not(machines, shop, model):
    guilty = await place(shop, "a cursed sword")
    innocent = await place(shop, "an axe", BOB)
    poison = KillPoint("engine.shop.commissions:Commissions.start", after=True, only=guilty, delay=0.5)

    async def slowly(body):
        """Outlasts the poison, so the neighbour is caught in every crash that it runs beside."""
        await asyncio.sleep(1)
        return cooperate(body)

    model.default = slowly
    for _ in range(MAX_CRASHES):
        await machines.merchant("worker", "--drain", kill=poison).dies()
    await machines.drain(kill=poison)
    assert f"cut short {MAX_CRASHES} times" in (await shop.commissions.get(guilty)).note
    assert (await shop.commissions.get(innocent)).state == "offered"
    assert await tally(shop) == (1, 0, 0)


@only_on("sqlite")
async def test_random_kills_lose_nothing_and_double_nothing(tmp_path, database_url):
    report = await run_kills(tmp_path, database_url, kills=6, seed=1)
    assert report.offers > 0
    assert (report.lost, report.doubled) == (0, 0)
