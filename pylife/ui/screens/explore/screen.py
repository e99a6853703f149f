"""The Explore screen: a row of tabs, and the one in front."""

from collections.abc import Sequence
from functools import partial

from pylife.ui.screens import overlays
from pylife.ui.screens.explore.tab import Tab
from pylife.ui.screens.screen import Screen, ScreenStack
from pylife.ui.session import Session
from pylife.ui.toolkit.commands import Command, Commands, by_id
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import GAP, Sheet, scrolling_column
from pylife.ui.toolkit.widgets import FINGER, Look, Plate, Veil, Widget, out_of_reach

_MARGIN = 20
_WIDEST = 1400
_BACK_WIDTH, _TAB_WIDTH, _PANEL_WIDTH = 196, 140, 440


class ExploreScreen(Screen):
    def __init__(self, session: Session, screens: ScreenStack, beneath: Screen) -> None:
        """What is dropped on it goes to the screen `beneath`."""
        super().__init__(session)
        self.tabs: Sequence[Tab] = ()
        self._screens, self._beneath, self._front = screens, beneath, 0

    @property
    def tab(self) -> Tab:
        return self.tabs[self._front]

    @property
    def is_animated(self) -> bool:
        return self.tab.is_playing

    @property
    def _offered(self) -> Sequence[Tab]:
        return [tab for tab in self.tabs if tab.is_public or not self.session.is_unattended]

    def show(self, tab: Tab | None = None) -> None:
        """Open the screen, at this tab or at the one where it was left."""
        if self._screens.top is not self:
            self._screens.open(self)
        self.panels.close()
        self._front = self.tabs.index(tab or (self.tab if self.tab in self._offered else self._offered[0]))
        self.tab.shown()

    def leave(self) -> None:
        self._screens.leave(self)

    def commands(self) -> Commands:
        def chooser(tab: Tab) -> Command:
            return Command(
                tab.id, tab.label, partial(self.show, tab), look=Look.PRIMARY if tab is self.tab else Look.PLAIN
            )

        leave = Command("leave", "Back to the board", self.leave, "close")
        return super().commands() | by_id(leave, *map(chooser, self._offered)) | self.tab.commands()

    def press(self, key: str) -> None:
        if not self.panels.panel:
            self.tab.press(key)

    def tick(self, seconds: float, held: set[str]) -> bool:
        return super().tick(seconds, held) | self.tab.tick(seconds)

    def lay_out(self, window: Rect) -> list[Widget]:
        style, commands = self.session.style, self.commands()
        page = Rect.around(window.centre, min(window.width, _WIDEST), window.height)
        top = Sheet(page.inset(_MARGIN, 10), style)
        line = top.take(FINGER, gap=12)
        top.add(commands["leave"].at(line._replace(width=_BACK_WIDTH), is_pill=True))
        width = _TAB_WIDTH * len(self._offered)
        strip = line._replace(left=max(line.left + _BACK_WIDTH + 2 * GAP, line.centre[0] - width / 2), width=width)
        places = strip.columns(len(self._offered), GAP)
        top.add(*(commands[tab.id].at(place, is_pill=True) for tab, place in zip(self._offered, places, strict=True)))
        self.tab.fill_top(top)
        body = page.trimmed(top=top.bottom)
        widgets = [*top.widgets, *scrolling_column("tab", body, _MARGIN, self.tab.scroll, style, self.tab.fill)]
        if panel := self.panels.panel:
            space = Rect.around(window.centre, _PANEL_WIDTH, window.height - 2 * GAP)
            place = overlays.panel_place(panel, space, style, align=0.5)
            widgets = [
                *out_of_reach(widgets),
                Veil(window, self.panels.close),
                *overlays.panel(panel, self.panels.close, place, style),
            ]
        return [Plate(window, style.theme.window), *widgets, *overlays.toast(self.session.messages, window, style, 1)]

    def escape(self) -> None:
        self.panels.close() if self.panels.panel else self.leave()

    def scroll_by(self, points: float) -> None:
        (self.panels.panel or self.tab).scroll.scroll_by(points)

    def drop_text(self, text: str) -> None:
        self.leave()
        self._beneath.drop_text(text)

    def drop_file(self, name: str) -> None:
        self.leave()
        self._beneath.drop_file(name)
