"""The four commands that move something by a cell: the arrow keys, and buttons for a finger."""

from collections.abc import Callable
from functools import partial

from pylife.ui.actions.viewing import ARROWS
from pylife.ui.toolkit.commands import Command, Commands, by_id


def arrow_commands(move: Callable[[int, int], None]) -> Commands:
    """They have the ids of those that move the board, and so take their place."""
    return by_id(
        *(
            Command(key, key.title(), partial(move, *way), key, keys=(key,), repeats=True, repeats_by_finger=True)
            for key, way in ARROWS.items()
        )
    )
