"""Orderly stops, upgrades and a full disk."""

import asyncio
import resource
import shutil
import signal
import sys
from pathlib import Path

import pytest

import engine
from engine.queue.dispatcher import MAX_CRASHES
from engine.storage.tables import workers
from tests.support.crash import asked, only_on, place, tally
from tests.support.crash_child import KillPoint
from tests.support.crash_programs import gateway, merchant_with_room_for, worker_with_other_node_names
from tests.support.helpers import ALICE, BOB, GM, MERCHANT, eventually, rows
from tests.support.model_server import cooperate

pytestmark = pytest.mark.slow

BETWEEN_NODES = KillPoint("engine.agent.nodes.fit:run")


async def run_to_end(process):
    try:
        async with asyncio.timeout(90):
            return (await process.communicate())[1].decode()
    finally:
        if process.returncode is None:
            process.kill()


@only_on("sqlite")
async def test_sigterm_stops_the_installed_command(machines, shop, model, tmp_path):
    worker = await asyncio.create_subprocess_exec(
        MERCHANT, "worker", env=machines.environment(), cwd=tmp_path, stderr=asyncio.subprocess.PIPE
    )
    ending = asyncio.create_task(run_to_end(worker))
    await eventually(lambda: model.requests, 90)
    worker.send_signal(signal.SIGTERM)
    log = await ending
    assert (worker.returncode, "Traceback" in log, "Stopped." in log) == (0, False, True), log
    assert await rows(shop, workers) == []


async def test_sigterm_in_a_model_call_hands_the_run_back(machines, shop, model):
    worker = await machines.worker()
    model.script = [lambda body: model.open.clear() or cooperate(body)]
    order = await place(shop)
    await worker.until(lambda: len(asked(model)) == 2)
    await worker.stop()
    assert (await shop.commissions.get(order)).state == "queued"
    model.open.set()
    await machines.drain()
    assert len(asked(model)) == 3
    assert await tally(shop) == (1, 0, 0)


async def leave_one_running_and_one_enqueued(machines, shop):
    await place(shop)
    await machines.merchant("worker", "--drain", kill=BETWEEN_NODES).dies()
    await place(shop, "a sword", BOB)
    point = KillPoint("dbos:DBOS.enqueue_workflow_async", after=True)
    await machines.start(gateway, kill=point).dies()


@only_on("sqlite")
async def test_orderly_stops_never_count_as_crashes(machines, shop, model):
    model.default = lambda body: asyncio.Event().wait() if "response_format" in body else cooperate(body)
    await place(shop, "a sword")
    for stops in range(MAX_CRASHES + 1):
        worker = machines.merchant("worker", "--drain")
        await worker.until(lambda stops=stops: len(asked(model)) > stops)
        await worker.stop()
    model.default = cooperate
    await machines.drain()
    assert await tally(shop) == (1, 0, 0)


@only_on("sqlite")
async def test_open_commissions_survive_an_upgrade(machines, shop, model, tmp_path):
    await leave_one_running_and_one_enqueued(machines, shop)
    upgraded = tmp_path / "upgraded"
    shutil.copytree(Path(engine.__file__).parent, upgraded / "engine")
    source = upgraded / "engine/queue/workflows.py"
    line = "await step(commission_id)"
    source.write_text(source.read_text().replace(line, f"{line}; open('ran-upgraded', 'w').close()"))
    worker = await asyncio.create_subprocess_exec(
        *(MERCHANT, "worker", "--drain"),
        env=machines.environment() | {"PYTHONPATH": str(upgraded)},
        cwd=tmp_path,
        stderr=asyncio.subprocess.PIPE,
    )
    log = await run_to_end(worker)
    assert worker.returncode == 0, log
    assert (tmp_path / "ran-upgraded").exists()
    assert len(asked(model)) == 3
    assert await tally(shop) == (2, 0, 0)


@only_on("sqlite")
@pytest.mark.parametrize(("lost", "calls"), [("queue.db", 3), ("checkpoints.db", 4)])
async def test_open_commissions_need_only_the_shop_database(machines, shop, model, settings, lost, calls):
    await leave_one_running_and_one_enqueued(machines, shop)
    (settings.home / lost).unlink()
    for journal in settings.home.glob(f"{lost}-*"):
        journal.unlink()
    await machines.drain()
    assert len(asked(model)) == calls
    assert await tally(shop) == (2, 0, 0)


@only_on("sqlite")
async def test_a_checkpoint_of_a_graph_that_has_since_changed_starts_afresh(machines, shop):
    await place(shop)
    await machines.start(worker_with_other_node_names, kill=BETWEEN_NODES).dies()
    await machines.drain()
    assert await tally(shop) == (1, 0, 0)


def limit_files(child, size):
    resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


needs_prlimit = pytest.mark.skipif(sys.platform != "linux", reason="prlimit is Linux's")


@needs_prlimit
@only_on("sqlite")
async def test_a_worker_outlasts_a_full_disk(machines, shop, model):
    worker = await machines.worker()
    model.open.clear()
    for player in (ALICE, BOB, GM):
        await place(shop, player=player)
    await worker.until(lambda: asked(model))
    limit_files(worker, 0)
    model.open.set()
    await worker.says("will be tried again")
    await worker.says("heartbeat failed")
    assert "disk" in worker.output

    limit_files(worker, resource.RLIM_INFINITY)

    async def finished():
        return not await shop.commissions.unfinished()

    await worker.until(finished)
    await worker.stop()
    assert await tally(shop) == (3, 0, 0)


@needs_prlimit
@only_on("sqlite")
async def test_a_terminal_command_says_that_the_disk_is_full(machines, shop, model):
    model.open.clear()
    command = machines.merchant("commission", "a sword", "--budget", "300", "--buy")
    await command.until(lambda: asked(model))
    limit_files(command, 0)
    model.open.set()
    assert await command.ended() == 1
    assert "disk" in command.lines[-1]
    assert "Traceback" not in command.output, command.output
    assert await tally(shop) == (0, 0, 0)
    await machines.drain()
    assert await tally(shop) == (1, 1, 1)


@only_on("sqlite")
@pytest.mark.parametrize("kilobytes", [0, 40, 200])
async def test_a_first_start_on_a_full_disk_says_so_and_the_next_works(machines, kilobytes):
    starved = machines.start(merchant_with_room_for, kilobytes * 1024, "worker", "--drain")
    assert await starved.ended() == 1, starved.output
    assert "disk" in starved.lines[-1]
    assert "Traceback" not in starved.output, starved.output
    await machines.merchant("commission", "a sword", "--budget", "300", "--buy").succeeds()
