"""Putting a new board in the window: from the clipboard, a file or the library, or an empty or random one."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from pylife import library
from pylife.engine.cells import EMPTY
from pylife.engine.world import World
from pylife.formats.pattern import Pattern
from pylife.formats.reader import read_text
from pylife.play.changes import Cause
from pylife.play.game import Game, Then, nothing
from pylife.play.loading import Loaded, handed_over, place, random_world
from pylife.rules.spelling import titled
from pylife.text import compact, printable
from pylife.ui.board.framing import Framing
from pylife.ui.toolkit.clipboard import Clipboard
from pylife.ui.toolkit.messages import Messages


class Opener:
    def __init__(self, game: Game, framing: Framing, clipboard: Clipboard, messages: Messages) -> None:
        self._game, self._framing, self._clipboard, self._messages = game, framing, clipboard, messages

    def clipboard_pattern(self) -> Pattern:
        """May take seconds, so call it only in a job or a task."""
        return read_text(self._clipboard.read(), library.pattern_named)

    def paste(self) -> None:
        self._open_pattern(self.clipboard_pattern)

    def open_text(self, text: str, then: Then = nothing) -> None:
        self._open_pattern(lambda: read_text(text, library.pattern_named), then)

    def open_file(self, file: Path | str) -> None:
        self._open_pattern(lambda: handed_over(str(file)))

    def open_entry(self, entry: library.Entry) -> None:
        pattern = replace(entry.pattern, notices=(entry.about,))
        self._game.load(lambda _: place(pattern, entry.best_board), self.announce)

    def clear(self) -> None:
        self._renew(lambda world: World.of(EMPTY, world.board, world.rule))

    def randomise(self, random: np.random.Generator) -> None:
        own = random.spawn(1)[0]  # a generator must not be shared between threads
        self._renew(lambda world: random_world(world.board, world.rule, own))

    def announce(self) -> None:
        """Bring a board that has just been opened into view, and say what it is."""
        state = self._game.state
        world, about = state.world, state.about
        name = printable(about.name, 60) or "a pattern"
        credit = f" ({printable(about.author, 60)})" if about.author else ""
        size = f"{compact(world.bounds.width)} × {compact(world.bounds.height)}"
        cells = "1 cell" if world.population == 1 else f"{compact(world.population)} cells"
        sentences = [f"Loaded {name}{credit}: {size}, {cells}, {printable(titled(world.rule), 60)}.", *state.notices]
        if about.comments and about.comments != state.notices:
            sentences.append("Its comments are under More.")
        self._messages.say(" ".join(sentences))
        self._framing.show_everything()

    def _open_pattern(self, read: Callable[[], Pattern], then: Then = nothing) -> None:
        def opened() -> None:
            self.announce()
            then()

        self._game.load(lambda current: place(read(), current.board), opened)

    def _renew(self, make: Callable[[World], World]) -> None:
        def shown() -> None:
            world = self._game.world
            self._messages.dismiss()
            if not world.board.size and (world.population or self._framing.camera.zoom < 2):
                self._framing.show_everything()

        self._game.load(lambda world: Loaded(make(world)), shown, Cause.RENEW)
