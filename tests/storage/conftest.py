from tests.support.postgres import database_url  # noqa: F401
