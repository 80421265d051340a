"""The merchant's words in `data/`, which an operator may edit."""

import tomllib
from functools import cache
from typing import Any

from data import FOLDER
from engine.errors import SetupError


@cache
def texts(name: str) -> dict[str, Any]:
    path = FOLDER / f"{name}.toml"
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise SetupError(f"data/{path.name} is not TOML in UTF-8: {error}") from error
