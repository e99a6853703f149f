"""The commands that have no button of their own."""

from collections.abc import Callable

from pylife.ui.toolkit.sheet import Choice, Panel, Sheet


class MorePanel(Panel):
    title = "More"

    def __init__(self, groups: Callable[[], dict[str, list[Choice]]]) -> None:
        super().__init__()
        self._groups = groups

    def fill(self, sheet: Sheet) -> None:
        for heading, choices in self._groups().items():
            sheet.heading(heading)
            sheet.button_grid(choices, narrowest=175)
