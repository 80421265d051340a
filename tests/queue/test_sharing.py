"""Several processes on one shop: in one home, or on machines that share only PostgreSQL."""

import json
import signal

import pytest

from engine.app import Role
from engine.shop.commissions import Superseded
from engine.storage.tables import workers
from tests.support.crash import asked, only_on, place, tally
from tests.support.helpers import ALICE, ended, eventually, make_item
from tests.support.model_server import completion, guided_answer, last_question, model_server


def named(name):
    return lambda body: completion(json.dumps(guided_answer(body, name=name)))


pytestmark = pytest.mark.slow


async def test_processes_can_start_at_once_on_an_empty_home(machines):
    command = ("commission", "a sword", "--budget", "200", "--buy", "--player")
    children = [machines.merchant(*command, name) for name in ("ann", "ben", "cy")]
    children += [machines.merchant("worker", "--drain") for _ in range(2)]
    for child in children:
        await child.succeeds()


@only_on("sqlite")
async def test_a_terminal_command_and_a_worker_keep_to_their_own_work(machines, shop, model):
    async with model_server() as own_model:
        own_model.open.clear()
        await place(shop, "an axe")
        command = machines.merchant(
            "commission", "a sword", "--budget", "200", "--buy", llm_url=own_model.url
        )
        await command.until(lambda: asked(own_model))
        # The worker looks for abandoned runs as it starts, while the terminal's is in flight.
        worker = machines.merchant("worker", "--drain")
        await worker.says("finished")
        own_model.open.set()
        await command.succeeds()
        await worker.succeeds()
    assert ["an axe" in last_question(body) for body in asked(model)] == [True]
    assert ["a sword" in last_question(body) for body in asked(own_model)] == [True]
    assert await tally(shop) == (2, 1, 1)


@only_on("postgres")
async def test_another_machine_takes_over_from_a_dead_one(machines, start_app, model, tmp_path):
    gateway = await start_app(Role.GATEWAY)
    first = await machines.worker(home=tmp_path / "first")
    model.script = [lambda body: model.open.clear() or model.default(body)]
    order = await place(gateway.shop)
    await first.until(lambda: len(asked(model)) == 2)
    async with model_server() as other_model:
        await machines.worker(home=tmp_path / "second", llm_url=other_model.url)
        await first.kill()
        assert (await ended(gateway.shop, order, 90)).state == "offered"
    assert [body["messages"] for body in asked(other_model)] == [asked(model)[1]["messages"]]
    assert await tally(gateway.shop) == (1, 0, 0)


async def test_an_attempt_that_was_taken_over_is_stopped_at_its_answer(shop):
    stale = await shop.commissions.get(await place(shop))
    await shop.commissions.hand_back([stale])
    with pytest.raises(Superseded):
        await shop.commissions.offer(stale, make_item())
    with pytest.raises(Superseded):
        await shop.commissions.answer(stale, "Too late.")
    assert (await shop.commissions.get(stale.id)).state == "queued"


@pytest.fixture
async def paused(machines, start_app, model, tmp_path):
    """A gateway, an order, and a worker that was frozen in that order's model call and is presumed dead."""
    gateway = await start_app(Role.GATEWAY)
    sleeper = await machines.worker(home=tmp_path / "sleeper")
    model.default = named("Latecomer")
    model.open.clear()
    order = await place(gateway.shop, "a sword")
    await sleeper.until(lambda: asked(model))
    sleeper.send(signal.SIGSTOP)
    model.open.set()
    holder = (await gateway.shop.commissions.get(order)).worker
    async with gateway.shop.database.write() as connection:  # Spares the test the length of a lease.
        await connection.execute(workers.update().where(workers.c.id == holder).values(seen_at=0))

    async def taken_away():
        return (await gateway.shop.commissions.get(order)).attempt > 1

    await eventually(taken_away, 90)
    return gateway, order, sleeper


@only_on("postgres")
async def test_a_worker_that_was_only_paused_cannot_undo_a_purchase(machines, paused, tmp_path):
    gateway, order, sleeper = paused
    async with model_server() as other_model:
        await machines.drain(home=tmp_path / "second", llm_url=other_model.url)
    bought = await gateway.shop.offers.buy(ALICE, order)
    sleeper.send(signal.SIGCONT)
    await sleeper.says("no longer wanted")
    await sleeper.stop()
    assert await gateway.shop.offers.get(order) == bought
    assert bought.item.name == "Rainsong"
    assert await tally(gateway.shop) == (1, 1, 1)


@only_on("postgres")
async def test_a_paused_worker_that_wakes_before_any_other_comes_makes_one_offer(paused):
    gateway, order, sleeper = paused
    sleeper.send(signal.SIGCONT)
    assert (await ended(gateway.shop, order, 90)).state == "offered"
    await sleeper.stop()
    assert await tally(gateway.shop) == (1, 0, 0)
