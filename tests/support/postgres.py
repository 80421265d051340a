"""Throwaway databases on the PostgreSQL server named by TEST_POSTGRES_URL."""

import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest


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


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    if request.param == "sqlite":
        yield None
    else:
        with scratch_database() as url:
            yield url
