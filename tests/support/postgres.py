"""Throwaway databases on the PostgreSQL server named by TEST_POSTGRES_URL."""

import asyncio
import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest

from engine.app import Role, open_app
from engine.settings import Settings


@contextmanager
def scratch_database(like="/template1"):
    """`like` is the URL of a database to copy, to which nothing is connected."""
    if not (url := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"merchant_test_{secrets.token_hex(4)}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        try:
            yield f"{url.rpartition('/')[0]}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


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
