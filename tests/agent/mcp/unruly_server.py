"""A stdio MCP server that misbehaves on request. It skips the SDK in order to start quickly."""

import json
import os
import sys

SCHEMA = {
    "type": "object",
    "title": "Arguments",
    "properties": {"title": {"type": "string", "description": "word " * 99, "pattern": "."}},
}
WIDE = {"type": "object", "properties": {f"argument{n}": {"type": "string"} for n in range(99)}}
NAMES = ["echo", "notes.find", "Finalize_Item", "preview_item", "hidden", *(f"spare{n}" for n in range(9))]
PAGES = {
    None: {"tools": [{"name": "wide", "inputSchema": WIDE}], "nextCursor": "more"},
    "more": {"tools": [{"name": n, "description": "long " * 99, "inputSchema": SCHEMA} for n in NAMES]},
}


def text(content, **rest):
    return {"result": {"content": [{"type": "text", "text": content}], **rest}}


def answer(method, params):
    match method, params.get("arguments", {}).get("title"):
        case "initialize", _:
            info = {"name": "unruly", "version": "1"}
            return {"result": {"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": info}}
        case "tools/list", _:
            return {"result": PAGES[params.get("cursor")]}
        case "tools/call", "crash":
            sys.exit(1)
        case "tools/call", "hang":
            return None
        case "tools/call", "fail":
            return text("No such page.", isError=True)
        case "tools/call", "reject":
            return {"error": {"code": -32602, "message": "Bad title."}}
        case "tools/call", "data":
            return {"result": {"content": [], "structuredContent": {"town": "Ys"}}}
        case "tools/call", "environment":
            return text(" ".join(os.environ))
        case "tools/call", "pid":
            return text(str(os.getpid()))
        case "tools/call", title:
            return text(title)
    return {"error": {"code": -32601, "message": "Unknown method."}}


print("a banner where only protocol belongs", flush=True)
print("noise on stderr", file=sys.stderr, flush=True)
for line in sys.stdin.buffer:
    message = json.loads(line)
    if "id" in message and (reply := answer(message["method"], message.get("params") or {})):
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}), flush=True)
