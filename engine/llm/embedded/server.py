"""The child process: reads its order from standard input, fetches the model, and serves it on loopback."""

import json
import os
import sys
import threading
from pathlib import Path

import xllamacpp

from engine.llm.embedded.fetch import fetch_model
from engine.text import one_line

CONTEXT_TOKENS = 4096


def serve(name: str, key: str, slots: int, models: str, prefixes: str) -> xllamacpp.Server:
    Path(prefixes).mkdir(parents=True, exist_ok=True)
    params = xllamacpp.CommonParams()
    params.model.path = str(fetch_model(name, Path(models)))
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [key]
    params.ui = False
    params.verbosity = 0
    params.n_parallel = slots
    params.n_ctx = CONTEXT_TOKENS * slots
    params.cache_ram_mib = 1024  # Room for the prompt prefixes of a few personas and catalogs.
    params.slot_save_path = prefixes + os.sep
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = min(cores, 8)
    cpu = xllamacpp.ggml_backend_dev_type.GGML_BACKEND_DEVICE_TYPE_CPU
    if all(device["type"] == cpu for device in xllamacpp.get_device_info()):
        # On a CPU, flash attention makes each token written after a long prefix much slower.
        params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
    return xllamacpp.Server(params)


def _exit_with_parent() -> None:
    sys.stdin.read()  # The pipe closes however the parent ends.
    os._exit(0)


def main() -> None:
    report = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # Libraries print too.
    order = json.loads(sys.stdin.readline())
    watchdog = threading.Thread(target=_exit_with_parent)
    watchdog.start()
    try:
        server = serve(**order)
        print(json.dumps({"address": server.listening_address}), file=report)
    except Exception as error:
        print(json.dumps({"error": one_line(str(error))[:300]}), file=report)
    watchdog.join()


if __name__ == "__main__":
    main()
