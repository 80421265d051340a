import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def merchant_script():
    return str(Path(sys.executable).with_name("merchant"))


@pytest.fixture(scope="session")
def ascii_environment():
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "HOME", "SYSTEMROOT")}
    return kept | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture(scope="session")
def serve_http(merchant_script, ascii_environment, tmp_path_factory):
    @contextmanager
    def serve(**settings):
        with subprocess.Popen(
            [merchant_script, "mcp", "--http", "--port", "0"],
            env=ascii_environment | settings,
            cwd=tmp_path_factory.mktemp("server"),
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                greeting = process.stderr.readline()
                assert greeting.startswith("Serving MCP at http://127.0.0.1:")
                yield greeting.split()[-1]
            finally:
                process.kill()

    return serve


@pytest.fixture(scope="session")
def guarded_url(serve_http):
    with serve_http(MERCHANT_MCP_TOKEN="open-sesame") as url:
        yield url


@pytest.fixture
def held_port():
    """A loopback port that nothing else can take and that refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
