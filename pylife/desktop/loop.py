"""The frame loop."""

import time
from functools import partial

import numpy as np

from pylife.desktop.canvas import Canvas
from pylife.desktop.events import Events
from pylife.desktop.waiting import wait_for_event
from pylife.desktop.widget_painter import WidgetPainter
from pylife.desktop.window import Window
from pylife.engine.memory import BUDGET
from pylife.jobs.tasks import TaskKind, Tasks
from pylife.jobs.threads import Jobs, prepare_for_threads
from pylife.play.keeping import Keeper
from pylife.play.loading import BoardFrom, Loaded
from pylife.storage.store import Store
from pylife.ui.actions.progress import Ledger, Ledgers
from pylife.ui.app import App
from pylife.ui.autosave import Autosave
from pylife.ui.closing import Closing
from pylife.ui.screens.play.screen import PlayScreen
from pylife.ui.screens.screen import ScreenStack
from pylife.ui.session import Session
from pylife.ui.unattended import Unattended

FRAME = 1 / 60
_NAP = 0.5  # seconds for which an idle window sleeps, unless an event wakes it
_AWAKE_FOR = 1.0  # seconds after the last input
_RESTORES_WITHIN = 0.3  # seconds that the first frame waits for the saved board; a larger one comes later
_SAVES_WITHIN = 60  # seconds


class Loop:
    def __init__(self, window: Window, loaded: Loaded, random: np.random.Generator, store: Store) -> None:
        self.window = window
        self.session = session = Session(window, random, store.read_settings())
        self._saving = Jobs(session.messages.complain)  # apart from the rest, so that a save never holds up the game
        self.saves = Tasks(self._saving)
        keeper = Keeper(store.boards, self.saves)
        ledger = partial(
            Ledger, saves=self.saves, messages=session.messages, is_unattended=lambda: session.is_unattended
        )
        ledgers = Ledgers(ledger(store.progress), ledger(store.field_guide))
        self.screens = ScreenStack()
        self.play = play = PlayScreen(session, self.screens, keeper, ledgers, loaded)
        self.screens.open(play)
        self.app = App(session, self.screens, window.size)
        self.autosave = Autosave(store, keeper, play.game, play.camera, session.settings, session.messages)
        self._closing = Closing(play.game, session.jobs, self.saves, self.autosave, session.messages)
        self._unattended = Unattended(session, self.screens, play, keeper, ledgers)
        self._events = Events(window, self.app, session.messages)
        self._sizing: object = None
        self._since_input, self._has_napped = 0.0, False
        self._follow_window()

    @property
    def is_over(self) -> bool:
        return self._closing.is_over

    def frame(self, seconds: float) -> None:
        """Take in what has happened, let this much time pass, and paint if anything has changed."""
        self._events.may_close = not self.session.is_unattended
        if self._events.pump():
            # After a nap, the time that has passed came before the input, and must not age what the input began.
            seconds, self._since_input = min(seconds, FRAME) if self._has_napped else seconds, 0.0
        self._since_input += seconds
        self._follow_window()
        self.window.clipboard.serve()
        self.window.keep_screen_awake(self.app.screen.is_running or self.session.is_unattended)
        self.app.tick(seconds)
        if self._events.wants_to_quit:
            self._events.wants_to_quit = False
            self.screens.back_to_first()
            self._closing.ask()
            self.app.changed()
        if self._saving.deliver() | self._unattended.tick(seconds, self._since_input):
            self.app.changed()
        self._closing.tick()
        self.autosave.tick(seconds)
        self.app.refresh()
        if self.app.needs_painting:
            self._paint()

    def run(self) -> None:
        due = previous = time.perf_counter()
        while not self.is_over:
            now = time.perf_counter()
            self.frame(now - previous)
            previous = now
            self._has_napped = self.app.is_idle and not self.saves and self._since_input > _AWAKE_FOR
            if self._has_napped:
                wait_for_event(_NAP)
                due = time.perf_counter()
            else:
                self.session.motion.note_frame(time.perf_counter() - now)
                due = max(due + FRAME, time.perf_counter())
                time.sleep(max(0.0, due - time.perf_counter()))

    def save_after_crash(self) -> None:
        """The interface cannot be trusted any more, so this waits without it."""
        deadline = time.monotonic() + _SAVES_WITHIN
        self.saves.drop(*TaskKind)
        self.autosave.save()
        while self.saves and time.monotonic() < deadline:
            self._saving.deliver(FRAME)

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


def start(window: Window, loaded: Loaded, is_welcome: bool, store: Store, seed: int | None = None) -> Loop:
    prepare_for_threads()
    loop = Loop(window, loaded, np.random.default_rng(seed), store)
    session = loop.session
    BUDGET.size = session.settings.memory_bytes
    if loaded.board_from is BoardFrom.CHOICES:
        session.settings.board = loaded.world.board
    loop.app.refresh()  # which tells the camera how much room it has
    loop.play.opener.note_file(loaded.file)
    loop.play.opener.announce()
    if is_welcome:
        session.messages.dismiss()
    loop.autosave.restore(keeps_board=not is_welcome, first_start=loop.play.begin)
    session.jobs.deliver(_RESTORES_WITHIN)
    loop.app.changed()
    loop.app.refresh()
    session.motion.skip()  # there is nothing yet to glide from
    loop.app.changed()
    return loop
