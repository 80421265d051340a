"""What a child process runs: the real product, with a SIGKILL wrapped around one of its methods."""

import functools
import os
import pkgutil
import signal
import sys
from typing import NamedTuple

from bot.terminal.main import main


class KillPoint(NamedTuple):
    target: str  # A coroutine function, as `module:Class.method`.
    after: bool = False
    only: str = ""  # Counts only the calls whose arguments hold this text.


def arm(point):
    module, _, path = point.target.partition(":")
    holder, _, name = path.rpartition(".")
    owner = pkgutil.resolve_name(f"{module}:{holder}" if holder else module)
    real = getattr(owner, name)

    @functools.wraps(real)
    async def wrapped(*args, **kwargs):
        due = point.only in repr((args, kwargs))
        result = None if due and not point.after else await real(*args, **kwargs)
        if due:
            os.kill(os.getpid(), signal.SIGKILL)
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
