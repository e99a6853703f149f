"""The commands that have no button of their own."""

from collections.abc import Callable

from pylife.ui.toolkit.commands import Commands
from pylife.ui.toolkit.panel import Panel
from pylife.ui.toolkit.sheet import Sheet

_GROUPS = {
    "Understand": ("identify", "census", "about", "go to"),
    "Edit": ("stamp pattern", "stamp", "select all"),
    "Files and settings": ("open", "save", "save as", "settings"),
}


class MorePanel(Panel):
    title = "More"

    def __init__(self, commands: Callable[[], Commands]) -> None:
        super().__init__()
        self._commands = commands

    def fill(self, sheet: Sheet) -> None:
        commands = self._commands()
        for heading, ids in _GROUPS.items():
            sheet.heading(heading)
            sheet.button_grid([commands[id] for id in ids], narrowest=175)
