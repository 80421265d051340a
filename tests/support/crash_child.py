"""What a child process runs: the real product, with a SIGKILL wrapped around one of its methods."""

import asyncio
import functools
import itertools
import os
import pkgutil
import signal
import sys
from typing import NamedTuple

from bot.terminal.main import main


class KillPoint(NamedTuple):
    target: str  # A coroutine function, as `module:Class.method`.
    after: bool = False
    call: int = 1
    only: str = ""  # Counts only the calls whose arguments, or embed's title, hold this text.
    delay: float = 0


def arm(point):
    module, _, path = point.target.partition(":")
    holder, _, name = path.rpartition(".")
    owner = pkgutil.resolve_name(f"{module}:{holder}" if holder else module)
    real, calls = getattr(owner, name), itertools.count(1)

    async def die():
        if point.delay:
            await asyncio.sleep(point.delay)
        os.kill(os.getpid(), signal.SIGKILL)

    @functools.wraps(real)
    async def wrapped(*args, **kwargs):
        due = (
            point.only in repr(args) + str(getattr(kwargs.get("embed"), "title", ""))
            and next(calls) == point.call
        )
        if due and not point.after:
            await die()
        result = await real(*args, **kwargs)
        if due:
            await die()
        return result

    setattr(owner, name, wrapped)


def say(*words):
    """One write, so that a kill leaves no half line."""
    os.write(1, (" ".join(map(str, words)) + "\n").encode())


def merchant(*arguments):
    sys.argv = ["merchant", *arguments]
    main()


def enter(output, environment, folder, point, program, arguments):
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    sys.stdout = sys.stderr = os.fdopen(2, "w", buffering=1, closefd=False)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    if point:
        arm(point)
    program(*arguments)
