import pytest

from tests.support.crash import Machines
from tests.support.postgres import database_url  # noqa: F401


@pytest.fixture
async def machines(tmp_path, model, database_url):  # noqa: F811
    async with Machines(tmp_path, model, database_url) as started:
        yield started
