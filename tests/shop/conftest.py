import pytest

from engine.shop.shop import open_shop
from tests.support.postgres import database_url, empty_postgres  # noqa: F401


@pytest.fixture
async def other_shop(shop, settings):
    """As another process would open it."""
    async with open_shop(settings) as opened:
        yield opened
