"""The library, as thumbnails."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from pylife import library
from pylife.ui.toolkit.commands import Command, option
from pylife.ui.toolkit.focus import Focus
from pylife.ui.toolkit.keypad import LineEntry
from pylife.ui.toolkit.panel import Panel
from pylife.ui.toolkit.sheet import Sheet
from pylife.ui.toolkit.typography import CAPTION
from pylife.ui.toolkit.widgets import Thumbnail


class PatternsPanel(Panel):
    title = "Patterns"

    def __init__(
        self,
        focus: Focus,
        open: Callable[[library.Entry], None],
        stamp: Callable[[library.Entry], None],
        is_stamping: bool = False,
    ) -> None:
        super().__init__()
        self._open, self._stamp, self._is_stamping = open, stamp, is_stamping
        self._search = LineEntry(focus)

    def fill(self, sheet: Sheet) -> None:
        sheet.buttons(
            option("open", "As a new board", not self._is_stamping, partial(setattr, self, "_is_stamping", False)),
            option("stamp", "Stamp on this one", self._is_stamping, partial(setattr, self, "_is_stamping", True)),
        )
        self._search.add_to(sheet, "search", "Search", "Search by name, kind or finder")
        query = self._search.field.text[:100]
        found = [entry for entry in library.entries() if entry.matches(query)]
        if not found:
            sheet.paragraph("No pattern matches that.")
        for group, members in groupby(found, key=lambda entry: entry.group):
            entries = list(members)
            sheet.heading(group)
            for entry, card in zip(entries, sheet.tiles(len(entries), 124, 128), strict=True):
                sheet.blank_button(card, Command(f"pattern/{entry.name}", entry.name, partial(self._choose, entry)))
                if card.bottom > sheet.seen.top and card.top < sheet.seen.bottom:
                    sheet.add(Thumbnail(card.trimmed(6, 6, 6, 32), entry.cells))
                    sheet.label(card.trimmed(4, card.height - 32, 4, 2), entry.name, CAPTION, align=0.5)

    def press(self, key: str) -> bool:
        return self._search.press(key)

    def _choose(self, entry: library.Entry) -> None:
        self._stamp(entry) if self._is_stamping else self._open(entry)
