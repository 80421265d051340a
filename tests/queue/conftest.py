import asyncio

import pytest

from engine.app import Role, open_app
from engine.settings import Settings
from tests.support.crash import Machines
from tests.support.postgres import scratch_database


@pytest.fixture(scope="session")
def empty_postgres(tmp_path_factory):
    """Copying made tables is much quicker than making them."""

    async def start(url):
        async with open_app(Settings(home=tmp_path_factory.mktemp("empty"), database_url=url), Role.GATEWAY):
            pass

    with scratch_database() as url:
        asyncio.run(start(url))
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    if request.param == "sqlite":
        yield None
    else:
        with scratch_database(like=request.getfixturevalue("empty_postgres")) as url:
            yield url


@pytest.fixture
async def machines(tmp_path, model, database_url):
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
