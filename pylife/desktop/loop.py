"""The frame loop."""

import math
import time

import numpy as np

from pylife.desktop.canvas import Canvas
from pylife.desktop.events import Events
from pylife.desktop.widget_painter import WidgetPainter
from pylife.desktop.window import Window
from pylife.jobs.threads import prepare_for_threads
from pylife.play.loading import Loaded
from pylife.storage.store import Store
from pylife.ui.app import App
from pylife.ui.autosave import Autosave
from pylife.ui.screens.play.screen import PlayScreen
from pylife.ui.screens.screen import ScreenStack
from pylife.ui.session import Session

FRAME = 1 / 60
_NAP = 0.06  # between looks at the events when idle; pygame.event.wait polls, and costs far more
_AWAKE_FOR = 1.0  # seconds after the last input
_RESTORES_WITHIN = 0.3  # seconds that the first frame waits for the saved board; a larger one comes later
_HINT = "Press Play, or tap the board to flip a cell."


class Loop:
    def __init__(self, window: Window, loaded: Loaded, random: np.random.Generator, store: Store | None) -> None:
        self.window = window
        self.session = session = Session(window, random)
        self.play = play = PlayScreen(session, loaded)
        self.screens = ScreenStack()
        self.screens.open(play)
        self.app = App(session, self.screens, window.size)
        self._events = Events(window, self.app, session.messages)
        self.autosave = store and Autosave(store, play.game, play.camera, session.settings, session.messages)
        self._sizing: object = None
        self._since_input = 0.0
        self._follow_window()

    @property
    def is_over(self) -> bool:
        return self._events.wants_to_quit

    def frame(self, seconds: float) -> None:
        """Take in what has happened, let this much time pass, and paint if anything has changed."""
        self._since_input = 0.0 if self._events.pump() else self._since_input + seconds
        self._follow_window()
        self.window.clipboard.serve()
        self.window.keep_screen_awake(self.app.screen.is_running)
        self.app.tick(seconds)
        if self.autosave and self.autosave.tick(seconds):
            self.app.changed()
        self.app.refresh()
        if self.app.needs_painting:
            self._paint()

    def run(self) -> None:
        due = previous = time.perf_counter()
        while not self.is_over:
            now = time.perf_counter()
            self.frame(now - previous)
            previous = now
            is_dozing = self.app.is_idle and self._since_input > _AWAKE_FOR
            due = max(due + (_NAP if is_dozing else FRAME), time.perf_counter())
            time.sleep(max(0.0, due - time.perf_counter()))

    def _follow_window(self) -> None:
        is_larger = self.session.settings.has_larger_controls
        if self._sizing != (sizing := (self.window.surface.size, is_larger)):
            self._sizing = sizing
            self.window.rescale(is_larger)
            self.app.resize(self.window.size)

    def _paint(self) -> None:
        app, session = self.app, self.session
        app.needs_painting = False
        canvas = Canvas(self.window.surface, self.window.scale)
        WidgetPainter(canvas, session.settings.theme, app.presses.held, app.hovered, session.focus).paint(app.widgets)
        self.window.native.flip()


def start(
    window: Window, loaded: Loaded, is_welcome: bool, seed: int | None = None, store: Store | None = None
) -> Loop:
    prepare_for_threads()
    loop = Loop(window, loaded, np.random.default_rng(seed), store)
    session = loop.session
    loop.app.refresh()  # which tells the camera how much room it has
    loop.play.opener.announce()
    if is_welcome:
        session.messages.say(_HINT, seconds=math.inf)
    if loop.autosave:
        loop.autosave.restore(keeps_board=not is_welcome)
        session.jobs.deliver(_RESTORES_WITHIN)
    loop.app.changed()
    return loop
