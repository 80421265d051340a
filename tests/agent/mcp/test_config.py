import json

import pytest

from engine.agent.mcp.config import load_servers
from engine.errors import SetupError

STDIO = {"command": "python", "tools": ["find"]}
HTTP = {"url": "http://127.0.0.1/mcp", "tools": ["find"]}
LORE = STDIO | {"lore": {"tool": "find", "argument": "query"}}


def file(**servers):
    return json.dumps({"mcpServers": servers})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_paths_resolve_from_the_files_folder(tmp_path, encoding):
    path = tmp_path / "mcp.json"
    path.write_text(file(a=STDIO, b=STDIO | {"command": "bin/lore", "cwd": "notes"}), encoding=encoding)
    a, b = load_servers(path).values()
    assert (a.command, a.cwd) == ("python", tmp_path)
    assert (b.command, b.cwd) == (str(tmp_path / "bin/lore"), tmp_path / "notes")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("", "not valid JSON at line 1"),
        ("[]", 'expected {"mcpServers"'),
        ('{"servers": {}}', "servers: unknown key"),
        ('{"mcpServers": {"a": {}, "a": {}}}', '"a" appears twice'),
        (file(a=STDIO | {"tool": []}), "mcpServers.a.tool: unknown key"),
        (file(a={"command": "python"}), 'needs "tools"'),
        (file(a=STDIO | HTTP), 'either "command" or "url"'),
        (file(a=HTTP | {"env": {"KEY": "sesame"}}), '"env" does not go with "url"'),
        (file(a=STDIO | {"type": "http"}), 'type "http" does not go with "command"'),
        (file(a=HTTP | {"type": "sse"}), "mcpServers.a.type"),
        (file(a=HTTP | {"url": "http://user:sesame"}), "mcpServers.a.url"),
        (file(a=HTTP | {"headers": {"Key": "open\nsesame"}}), "printable ASCII"),
        (file(a=STDIO | {"timeout": 30_000}), "mcpServers.a.timeout"),
        (file(a=LORE, b=LORE), "a and b"),
    ],
)
def test_a_bad_file_names_the_setting_and_the_cause(tmp_path, content, cause):
    path = tmp_path / "mcp.json"
    if content is not None:
        path.write_text(content)
    with pytest.raises(SetupError, match="MERCHANT_MCP_CONFIG") as caught:
        load_servers(path)
    assert cause in str(caught.value)
    assert "sesame" not in str(caught.value)
