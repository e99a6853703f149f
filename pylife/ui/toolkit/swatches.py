"""Buttons that each show a colour, with its name beneath."""

from typing import NamedTuple

from pylife.render.theme import RGB
from pylife.ui.toolkit.commands import Command
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import Sheet
from pylife.ui.toolkit.typography import CAPTION, Measure
from pylife.ui.toolkit.widgets import Look, Plate

HEIGHT = 56
_NARROWEST, _WIDEST = 62, 170


class Swatch(NamedTuple):
    command: Command
    colour: RGB

    @property
    def is_chosen(self) -> bool:
        return self.command.look is Look.CHOSEN

    def width(self, measure: Measure) -> float:
        return min(max(_NARROWEST, round(measure(self.command.label, CAPTION)) + 16), _WIDEST)

    def add_to(self, sheet: Sheet, place: Rect) -> None:
        theme, (x, y) = sheet.theme, place.centre
        sheet.blank_button(place, self.command.flat)
        sheet.add(Plate(Rect.around((x, y - 9), 26, 22), self.colour, 6, theme.line))
        name = Rect(place.left + 2, y + 5, place.width - 4, 18)
        sheet.label(name, self.command.label, CAPTION, theme.accent if self.is_chosen else theme.text, align=0.5)
