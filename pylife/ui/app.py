"""The interface as the window sees it: input and time go in, a layout comes out."""

from collections.abc import Hashable

from pylife.engine.memory import BUDGET, GIGABYTE
from pylife.render.pictures import View
from pylife.ui import keyboard
from pylife.ui.board.gestures import Gestures, Intent, Pointer
from pylife.ui.screens.board_input import drag_uses_tool, obey
from pylife.ui.screens.play.layout import Layout, lay_out
from pylife.ui.session import Session
from pylife.ui.toolkit.focus import Focus
from pylife.ui.toolkit.presses import Presses, widget_at
from pylife.ui.toolkit.rect import Spot
from pylife.ui.toolkit.widgets import Control

_WHEEL_ZOOM = 1.25
_WHEEL_SCROLL = 60  # points


class App:
    def __init__(self, session: Session, size: tuple[float, float]) -> None:
        self.session = session
        self.presses = Presses(session)
        self.focus = Focus(session)
        self.needs_painting = True
        self._gestures = Gestures()
        self._hover: Spot | None = None
        self._size = size
        self._layout: Layout | None = None

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            self._layout = lay_out(self.session, *self._size)
            board = self.session.world.board.box
            self.session.camera.frame(self._layout.view, board, None if board else self.session.world.bounds)
        return self._layout

    @property
    def hovered(self) -> str | None:
        """The name of the control under the mouse."""
        widget = self._hover and widget_at(self.layout.widgets, self._hover)
        return widget.name if isinstance(widget, Control) else None

    @property
    def is_idle(self) -> bool:
        return not (self.session.game.is_playing or self.session.jobs or self.needs_painting)

    def changed(self) -> None:
        self._layout, self.needs_painting = None, True

    def resize(self, size: tuple[float, float]) -> None:
        self._size = size
        self.release_all()

    def down(self, key: Hashable, pointer: Pointer, spot: Spot) -> None:
        self._hover = None if pointer is Pointer.FINGER else spot
        self.focus.clear()
        widget = widget_at(self.layout.widgets, spot)
        if widget is None:
            drags = drag_uses_tool(self.session, pointer, spot)
            self._obey(self._gestures.down(key, pointer, spot, self.session.now, drags))
        elif pointer is not Pointer.PAN_BUTTON:
            self.presses.down(key, pointer, widget, spot)
        self.changed()

    def move(self, key: Hashable, spot: Spot) -> None:
        if key in self.presses:
            self.presses.move(key, spot)
            self.changed()
        else:
            self._obey(self._gestures.move(key, spot, self.session.now))

    def up(self, key: Hashable) -> None:
        if key in self.presses:
            self.presses.up(key, self.layout.widgets)
        self._obey(self._gestures.up(key, self.session.now))
        self.changed()

    def hover(self, spot: Spot | None) -> None:
        before, self._hover = self.hovered, spot
        self.needs_painting |= self.hovered != before

    def wheel(self, notches: float) -> None:
        spot = self._hover or self.layout.view.centre
        widget = widget_at(self.layout.widgets, spot)
        if widget is None:
            self.session.camera.zoom_about(spot, _WHEEL_ZOOM ** max(-20, min(notches, 20)))
        elif widget.scrolls:
            widget.scrolls.scroll_by(-notches * _WHEEL_SCROLL)
        self.changed()

    def key(self, key: str, is_repeat: bool = False) -> None:
        if not self.focus.press(key, self.layout.widgets) and keyboard.press(self.session, key, is_repeat):
            self.focus.clear()  # or Enter would press a control from before the command
        self.changed()

    def type(self, text: str) -> None:
        if self.session.focus:
            self.session.focus.insert(text)
            self.changed()

    def release_all(self) -> None:
        self.presses.release_all()
        self._obey(self._gestures.release_all())
        self.changed()

    def tick(self, seconds: float) -> None:
        session = self.session
        session.now += seconds
        self._obey(self._gestures.tick(session.now))
        session.game.keeps_colours = session.view is View.COLOUR
        session.game.is_held = session.hand.drag is not None
        session.is_scrubbing = "Timeline" in self.presses.held
        BUDGET.size = int(session.settings.memory_gigabytes * GIGABYTE)
        has_expired = session.toast is not None and session.now > session.toast.until
        if has_expired:
            session.dismiss_toast()
        size = session.world.board.size
        if session.game.tick(seconds) | self.presses.tick(seconds) | has_expired:
            self.changed()
        if session.world.board.size != size:
            session.hand.let_go()  # what it held may now be off the board
        if session.camera.is_following and self._follow(seconds):
            self.changed()

    def _follow(self, seconds: float) -> bool:
        session = self.session
        session.camera.is_following = session.world.board.size is None
        is_free = session.camera.is_following and session.world.population and not session.hand.drag
        return bool(is_free) and session.camera.follow(session.around_cells(), seconds)

    def _obey(self, intents: list[Intent]) -> None:
        for intent in intents:
            obey(self.session, intent)
            self.changed()
