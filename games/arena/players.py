"""Finds a bot by its name or its import path."""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path

from games.bots.levels import BOTS, Bot
from games.bots.sparring import collector_move, shedder_move

BUILT_IN: dict[str, Bot] = {**BOTS, "shedder": shedder_move, "collector": collector_move}


class ArenaError(Exception):
    """Something that the user can put right. The message says what."""


@cache
def find_bot(name: str) -> Bot:
    """A built-in bot, or `module:function`, `module.function` or `file.py:function`."""
    name = name.strip()
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    module_name, _, function = name.rpartition(":" if ":" in name else ".")
    if not module_name or not function or name.endswith(".py"):
        raise ArenaError(
            f"There is no bot called {name!r}. Choose from {', '.join(BUILT_IN)}, "
            "or give your own as module:function, such as mybot:choose."
        )
    folder = Path.cwd()
    if module_name.endswith(".py"):
        file = folder / module_name
        folder, module_name = file.parent, file.stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        module = import_module(module_name)
    except Exception as error:
        raise ArenaError(
            f"Cannot import {module_name!r} for the bot {name!r}: {type(error).__name__}: {error}"
        ) from error
    bot: Bot | None = getattr(module, function, None)
    if not callable(bot):
        raise ArenaError(f"{module.__file__ or module_name} has no function called {function!r}.")
    return bot
