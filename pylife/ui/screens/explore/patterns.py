"""The library, as thumbnails."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from pylife import library
from pylife.library import Entry
from pylife.ui.screens.explore.tab import Tab, tiles
from pylife.ui.toolkit.commands import Command, option
from pylife.ui.toolkit.focus import Focus
from pylife.ui.toolkit.sheet import GAP, Sheet
from pylife.ui.toolkit.text_field import TextField
from pylife.ui.toolkit.typography import STRONG
from pylife.ui.toolkit.widgets import FINGER, Thumbnail


class PatternsTab(Tab):
    id, label = "patterns", "Patterns"

    def __init__(self, focus: Focus, open: Callable[[Entry], None], stamp: Callable[[Entry], None]) -> None:
        super().__init__()
        self.is_stamping = False
        self._focus, self._open, self._stamp = focus, open, stamp
        self._search = TextField(changed=partial(setattr, self.scroll, "offset", 0.0), submit=lambda: None)

    def shown(self) -> None:
        if self._search.text:
            self._search.select_all()
            self._search.insert("")

    def press(self, key: str) -> None:
        self._focus.start_typing(self._search, key)

    def fill_top(self, sheet: Sheet) -> None:
        row = sheet.take(FINGER)
        uses = row.trimmed(left=row.width - 320).columns(2, GAP)
        sheet.text_box("search", "Search", self._search, "Search by name, kind or finder", rect=row.trimmed(right=328))
        sheet.add(
            option("open", "As a new board", not self.is_stamping, partial(setattr, self, "is_stamping", False)).at(
                uses[0]
            ),
            option("stamp", "Stamp on this one", self.is_stamping, partial(setattr, self, "is_stamping", True)).at(
                uses[1]
            ),
        )

    def fill(self, sheet: Sheet) -> None:
        if query := self._search.text[:100].strip():
            found = library.search(query)
            self._add(sheet, found) if found else sheet.paragraph("No pattern matches that.")
            return
        for group, members in groupby(library.entries(), key=lambda entry: entry.group):
            sheet.heading(group)
            self._add(sheet, list(members))

    def _add(self, sheet: Sheet, entries: list[Entry]) -> None:
        for index, tile in tiles(sheet, len(entries)):
            entry = entries[index]
            choose = partial(self._stamp if self.is_stamping else self._open, entry)
            sheet.blank_button(tile, Command(f"pattern/{entry.name}", entry.name, choose))
            sheet.add(Thumbnail(tile.trimmed(8, 8, 8, 40), entry.cells))
            sheet.label(tile.trimmed(6, tile.height - 38, 6, 2), entry.name, STRONG, align=0.5)
