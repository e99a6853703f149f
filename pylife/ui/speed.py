"""The speed slider."""

from pylife.play.pace import SPEEDS
from pylife.ui.session import Session
from pylife.ui.shapes import Rect
from pylife.ui.typography import CAPTION, SMALL
from pylife.ui.widgets import Label, Slider, Widget


def nudge(session: Session, notches: int) -> None:
    pace = session.game.pace
    pace.speed = SPEEDS[max(0, min(SPEEDS.index(pace.speed) + notches, len(SPEEDS) - 1))]


def slider(session: Session, rect: Rect) -> list[Widget]:
    pace, theme = session.game.pace, session.theme

    def change(value: float) -> None:
        pace.speed = SPEEDS[round(value * (len(SPEEDS) - 1))]

    caption = Rect(rect.left + 12, rect.top + 2, rect.width - 24, 20)
    return [
        Label(caption, "Speed", theme.quiet, CAPTION),
        Label(caption, pace.speed.label, theme.text, SMALL, align=1),
        Slider(rect, "Speed", SPEEDS.index(pace.speed) / (len(SPEEDS) - 1), change),
    ]
