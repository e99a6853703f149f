"""The rules, the gestures and the keys."""

import sys
from collections.abc import Callable

from pylife.ui.toolkit.sheet import Panel, Sheet

_RULES = {
    "Too lonely": "A live cell with fewer than two live neighbours dies.",
    "Just right": "A live cell with two or three lives on.",
    "Too crowded": "A live cell with more than three dies.",
    "Birth": "A dead cell with exactly three comes alive.",
}
_FINGER = {
    "Tap": "Flip a cell.",
    "Drag": "Move the board. With the Draw tool, draw; start on a live cell to erase.",
    "Two fingers": "Move the board, and pinch to zoom.",
    "The graph": "It shows the population. Drag along it to go back in time.",
}
_MOUSE = {
    "Click": "Flip a cell.",
    "Drag": "Draw; start on a live cell to erase.",
    "Right drag": "Move the board. The middle button does too.",
    "Wheel": "Zoom about the pointer.",
}
_OTHER_KEYS = {
    "Arrows": "Move the board",
    "+ and −": "Zoom",
    "Tab": "Go to the next control; Enter presses it",
    "Esc": "Close a panel, or leave full screen",
}


class HelpPanel(Panel):
    title = "Help"

    def __init__(self, keys: Callable[[], list[tuple[str, str]]]) -> None:
        super().__init__()
        control = "Cmd" if sys.platform == "darwin" else "Ctrl"
        self._keys = {key.title().replace("Ctrl", control): meaning for key, meaning in keys()} | _OTHER_KEYS

    def fill(self, sheet: Sheet) -> None:
        sheet.paragraph(
            "Every cell is alive or dead, and has eight neighbours. Each generation, all are judged at once."
        )
        sections = {
            "The four rules": _RULES,
            "With fingers": _FINGER,
            "With a mouse": _MOUSE,
            "Keys": self._keys,
        }
        for heading, definitions in sections.items():
            sheet.heading(heading)
            for term, meaning in definitions.items():
                sheet.definition(term, meaning)
