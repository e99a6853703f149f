"""Opening My boards when it holds a thousand."""

import os
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import pylife
from benchmarks.report import Row
from pylife.storage.store import Store
from pylife.ui.toolkit.widgets import Thumbnail
from tests.support.player import Player


def rows():
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, SDL_VIDEODRIVER="dummy"):
        store = Store(Path(folder))
        store.boards.path.mkdir()
        for seed in range(1000):
            (store.boards.path / f"{seed}.rle").write_text(pylife.load("random", seed=seed).to_rle(exact=True))
        player = Player(store=store, shows_message=False)
        player.press("Explore")

        def tiles():
            return sum(control.id.startswith("tab/open/") for control in player.controls)

        began = time.perf_counter()
        player.control("My boards").action()
        player.until(tiles)
        listed = time.perf_counter() - began
        player.until(lambda: sum(isinstance(widget, Thumbnail) for widget in player.app.widgets) == tiles())
        pictured = time.perf_counter() - began
        player.close()
    yield Row("My boards with 1,000 boards: the list", 1000 * listed, "ms", at_most=100)
    yield Row("My boards with 1,000 boards: every thumbnail in view", 1000 * pictured, "ms", at_most=500)
