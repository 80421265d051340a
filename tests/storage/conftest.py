from tests.support.postgres import database_url, empty_postgres  # noqa: F401
