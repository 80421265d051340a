from contextlib import AsyncExitStack

import pytest

from engine.llm.client import Model
from engine.settings import Settings


@pytest.fixture
def settings(tmp_path):
    """With no shop behind them."""
    return Settings(home=tmp_path)


@pytest.fixture
async def connect(settings, model):
    """Makes a client of the loopback server."""
    async with AsyncExitStack() as stack:

        def make(**changed):
            made = Model(settings.model_copy(update={"llm_url": model.url, **changed}))
            stack.push_async_callback(made.close)
            return made

        yield make
