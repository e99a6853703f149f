"""Everything that one window remembers, and the small operations that commands and panels share."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from pylife.engine.geometry import Box
from pylife.engine.grid import Interrupt
from pylife.engine.world import World
from pylife.jobs.threads import Job, Jobs
from pylife.play.game import Game
from pylife.play.loading import Loaded
from pylife.render.pictures import View
from pylife.render.theme import Theme, board_theme_for, theme_for
from pylife.rules.spelling import titled
from pylife.storage.settings import Settings
from pylife.text import compact, printable
from pylife.ui.board.camera import Camera
from pylife.ui.toolkit.host import Host
from pylife.ui.toolkit.sheet import Panel
from pylife.ui.toolkit.text_field import Field
from pylife.ui.tools.tool import Hand

T = TypeVar("T")

_SMALLEST_CLEAR_CELL = 2.0  # points; on a board whose cells would be smaller, a new pattern is shown instead


@dataclass(frozen=True)
class Toast:
    text: str
    is_warning: bool
    until: float


class Session:
    def __init__(self, loaded: Loaded, host: Host, random: np.random.Generator) -> None:
        self.host, self.random = host, random
        self.now = 0.0
        self.jobs = Jobs()
        self.game = Game(loaded, self.jobs, self.complain)
        self.camera = Camera()
        self.settings = Settings()
        self.hand = Hand()
        self.panel: Panel | None = None
        self.toast: Toast | None = None
        self.focus: Field | None = None
        self.code_box = Field()
        self.folder: Path | None = None  # where Open and Save last looked
        self.is_restoring = False
        self.is_scrubbing = False  # while the timeline is dragged

    @property
    def world(self) -> World:
        return self.game.world

    @property
    def view(self) -> View:
        return self.settings.view or View.usual_on(self.world.board)

    @property
    def theme(self) -> Theme:
        return theme_for(self.settings.has_light_theme, self.settings.has_safe_palette)

    @property
    def board_theme(self) -> Theme:
        """The Colour view's dead cells are black in any theme."""
        return board_theme_for(self.theme) if self.view is View.COLOUR else self.theme

    def say(self, text: str, is_warning: bool = False, seconds: float | None = None) -> None:
        reading_time = (6 if is_warning else 3) + len(text) / 20
        self.toast = Toast(printable(text, 600), is_warning, self.now + (seconds or reading_time))

    def complain(self, text: str) -> None:
        self.say(text, is_warning=True)

    def dismiss_toast(self) -> None:
        self.toast = None

    def open(self, panel: Panel | None) -> None:
        if self.panel:
            self.panel.closed()
        self.panel, self.focus = panel, None

    def close_panel(self) -> None:
        self.open(None)

    def in_background(self, work: Callable[[Interrupt], T], done: Callable[[T], None]) -> Job:
        return self.jobs.start(work, done, self.complain)

    def load(self, find: Callable[[World], Loaded], then: Callable[[], None] = lambda: None) -> None:
        """Open a new board, paused and in view, and say what it is."""

        def loaded(result: Loaded) -> None:
            self.close_panel()
            self.hand.let_go()
            self.announce(result)
            then()

        self.game.load(find, loaded)

    def announce(self, loaded: Loaded) -> None:
        world, about = loaded.world, loaded.about
        name = printable(about.name, 60) or "a pattern"
        credit = f" ({printable(about.author, 60)})" if about.author else ""
        size = f"{compact(world.bounds.width)} × {compact(world.bounds.height)}"
        cells = f"{compact(world.population)} cell{'s' * (world.population != 1)}"
        facts = f"{size}, {cells}, {printable(titled(world.rule), 60)}"
        has_more = about.comments and about.comments != loaded.notices
        pointer = ["Its comments are under More."] * bool(has_more)
        self.say(" ".join([f"Loaded {name}{credit}: {facts}.", *loaded.notices, *pointer]))
        self.show_everything()

    def show_everything(self) -> None:
        self.camera.fit(self.world.board.box or self.around_cells())
        if self.camera.zoom < _SMALLEST_CLEAR_CELL and self.world.population:
            self.camera.fit(self.around_cells())

    def fit(self) -> None:
        """The whole board; pressed again, only the live cells."""
        board = self.world.board.box
        shows_board = board and (self.camera.fitted != board or not self.world.population)
        self.camera.fit(board if board and shows_board else self.around_cells())

    def bring_into_view(self) -> None:
        """After a leap in time, which may have left the cells out of sight or too small to see."""
        seen, cells = self.camera.cells_in(self.camera.view), self.world.bounds
        is_a_speck = self.camera.zoom < _SMALLEST_CLEAR_CELL and seen.area > 400 * cells.area
        has_outgrown = self.camera.fitted and not seen.holds(cells)
        if cells.area and (not seen.overlap(cells).area or is_a_speck or has_outgrown):
            self.show_everything()

    def toggle_following(self) -> None:
        self.camera.is_following ^= True
        if self.camera.is_following:
            self.fit()

    def around_cells(self) -> Box:
        bounds, board = self.world.bounds, self.world.board.box
        roomy = bounds.grown(max(bounds.width, bounds.height) // 20 + 12)
        return roomy.overlap(board) if board else roomy
