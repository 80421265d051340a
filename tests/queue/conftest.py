import asyncio

import pytest

from engine.app import Role
from tests.support.crash import Machines
from tests.support.postgres import database_url, empty_postgres  # noqa: F401


@pytest.fixture
async def machines(tmp_path, model, database_url):  # noqa: F811
    async with Machines(tmp_path, model, database_url) as started:
        yield started


@pytest.fixture
def drain(start_app):
    """Starts a worker in this process, and waits until it has finished everything."""

    async def finish_all(**settings):
        app = await start_app(Role.WORKER, **settings)
        async with asyncio.timeout(90):
            await app.drain()

    return finish_all
