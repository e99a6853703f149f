"""Going to a generation by its number."""

from pylife.text import compact
from pylife.ui.session import Session
from pylife.ui.toolkit.keypad import Number
from pylife.ui.toolkit.sheet import Choice, Panel, Sheet
from pylife.ui.toolkit.typography import TITLE
from pylife.ui.toolkit.widgets import FINGER, Look, Plate


class GoToPanel(Panel):
    title = "Go to generation"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._number = Number(session.world.generation, most_digits=60)

    def fill(self, sheet: Sheet) -> None:
        display = sheet.take(FINGER + 4)
        sheet.add(Plate(display, sheet.theme.window, 12, sheet.theme.line))
        sheet.label(display.inset(16, 0), compact(self._number.value, digits=24), TITLE, align=1)
        self._number.add_keys(sheet)
        sheet.buttons(Choice("Go", self._go, "jump", Look.PRIMARY))
        if self._session.world.board.size:
            sheet.note("A board with edges takes every step on the way. The infinite board can jump much further.")
        else:
            sheet.note("A regular pattern can jump trillions of generations in a moment. Chaos takes longer.")

    def press(self, key: str) -> bool:
        if key == "return":
            self._go()
        return key == "return" or self._number.press(key)

    def _go(self) -> None:
        session, goal = self._session, self._number.value
        first = session.game.state.timeline.first

        def arrived() -> None:
            session.bring_into_view()
            if session.world.generation < goal:
                session.say(f"It stopped sooner, at generation {compact(session.world.generation)}.")

        if goal < first:
            session.complain(f"This run goes back only to generation {compact(first)}.")
        else:
            session.close_panel()
            session.game.go_to(goal, arrived)
