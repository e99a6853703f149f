"""The frame loop."""

import math
import time

import numpy as np

from pylife.desktop.board_painter import paint_board
from pylife.desktop.canvas import Ink
from pylife.desktop.events import Events
from pylife.desktop.widget_painter import WidgetPainter
from pylife.desktop.window import Window
from pylife.jobs.threads import prepare_for_threads
from pylife.play.loading import Loaded
from pylife.storage.store import Store
from pylife.ui.app import App
from pylife.ui.autosave import Autosave
from pylife.ui.board.view import BoardView
from pylife.ui.session import Session

FRAME = 1 / 60
_NAP = 0.06  # between looks at the events when idle; pygame.event.wait polls, and costs far more
_AWAKE_FOR = 1.0  # seconds after the last input
_RESTORES_WITHIN = 0.3  # seconds that the first frame waits for the saved board; a larger one comes later
_HINT = "Press Play, or tap the board to flip a cell."


class Loop:
    def __init__(self, window: Window, loaded: Loaded, random: np.random.Generator, store: Store | None) -> None:
        self.window = window
        self.session = Session(loaded, window, random)
        self.app = App(self.session, window.size)
        self._events = Events(window, self.app)
        self._view = BoardView(self.session)
        self.autosave = store and Autosave(self.session, store)
        self._sizing: object = None
        self._last_input = 0.0
        self._follow_window()

    @property
    def is_over(self) -> bool:
        return self._events.wants_to_quit

    def frame(self, seconds: float) -> None:
        """Take in what has happened, let this much time pass, and paint if anything has changed."""
        if self._events.pump():
            self._last_input = self.session.now
        self._follow_window()
        self.window.clipboard.serve()
        self.window.keep_screen_awake(self.session.game.is_playing)
        self.app.tick(seconds)
        if self.autosave and self.autosave.tick():
            self.app.changed()
        if self.app.needs_painting:
            self._paint()

    def run(self) -> None:
        due = previous = time.perf_counter()
        while not self.is_over:
            now = time.perf_counter()
            self.frame(now - previous)
            previous = now
            is_dozing = self.app.is_idle and self.session.now - self._last_input > _AWAKE_FOR
            due = max(due + (_NAP if is_dozing else FRAME), time.perf_counter())
            time.sleep(max(0.0, due - time.perf_counter()))

    def _follow_window(self) -> None:
        is_larger = self.session.settings.has_larger_controls
        if self._sizing != (sizing := (self.window.surface.size, is_larger)):
            self._sizing = sizing
            self.window.rescale(is_larger)
            self.app.resize(self.window.size)

    def _paint(self) -> None:
        app, layout = self.app, self.app.layout
        app.needs_painting = False
        ink = Ink(self.window.surface, self.window.scale)
        paint_board(ink, self.session, self._view, layout.stage)
        focused = app.focus.among(layout.widgets)
        WidgetPainter(ink, self.session.theme, app.presses.held, app.hovered, focused).paint(layout.widgets)
        self.window.native.flip()


def start(
    window: Window, loaded: Loaded, is_welcome: bool, seed: int | None = None, store: Store | None = None
) -> Loop:
    prepare_for_threads()
    loop = Loop(window, loaded, np.random.default_rng(seed), store)
    session = loop.session
    session.camera.frame(loop.app.layout.view, session.world.board.box)
    session.announce(loaded)
    if is_welcome:
        session.say(_HINT, seconds=math.inf)
    if loop.autosave:
        loop.autosave.restore(keeps_board=not is_welcome)
        session.jobs.deliver(_RESTORES_WITHIN)
    loop.app.changed()
    return loop
