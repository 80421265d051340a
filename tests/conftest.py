from contextlib import AsyncExitStack

import pytest

from engine.app import open_app
from engine.queue.service import Role
from engine.settings import Settings
from engine.shop.shop import open_shop
from tests.support.model_server import model_server


@pytest.fixture
def database_url():
    """SQLite. The shop and queue folders override this to run on both databases."""
    return


@pytest.fixture
async def model():
    async with model_server() as server:
        yield server


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(home=tmp_path / "home", database_url=database_url)


@pytest.fixture
async def shop(settings):
    async with open_shop(settings) as opened:
        yield opened


@pytest.fixture
async def start_app(settings, model):
    """Starts the whole engine on the scripted model. Starting again stops the one before."""
    async with AsyncExitStack() as stack:

        async def start(role=Role.WORKER, **changed):
            await stack.aclose()
            chosen = settings.model_copy(update={"llm_url": model.url, "llm_mode": "guided", **changed})
            return await stack.enter_async_context(open_app(chosen, role))

        yield start


@pytest.fixture
async def app(start_app):
    return await start_app()
