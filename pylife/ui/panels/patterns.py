"""The library, as thumbnails."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from pylife import library
from pylife.play.loading import place
from pylife.ui.session import Session
from pylife.ui.toolkit.keypad import Words
from pylife.ui.toolkit.sheet import Panel, Sheet, option
from pylife.ui.toolkit.typography import CAPTION
from pylife.ui.toolkit.widgets import Button, Thumbnail
from pylife.ui.tools import stamp


class PatternsPanel(Panel):
    title = "Patterns"

    def __init__(self, session: Session, is_stamping: bool = False) -> None:
        super().__init__()
        self._session, self._is_stamping = session, is_stamping
        self._search = Words(session)

    def fill(self, sheet: Sheet) -> None:
        sheet.buttons(
            option("As a new board", not self._is_stamping, partial(setattr, self, "_is_stamping", False)),
            option("Stamp on this one", self._is_stamping, partial(setattr, self, "_is_stamping", True)),
        )
        self._search.add_to(sheet, "Search", "Search by name, kind or finder")
        query = self._search.field.text[:100]
        found = [entry for entry in library.entries() if entry.matches(query)]
        if not found:
            sheet.paragraph("No pattern matches that.")
        for group, members in groupby(found, key=lambda entry: entry.group):
            entries = list(members)
            sheet.heading(group)
            for entry, card in zip(entries, sheet.tiles(len(entries), 124, 128), strict=True):
                sheet.add(Button(card, entry.name, partial(self._choose, entry)))
                if card.bottom > sheet.seen.top and card.top < sheet.seen.bottom:
                    sheet.add(Thumbnail(card.trimmed(6, 6, 6, 32), entry.cells))
                    sheet.label(card.trimmed(4, card.height - 32, 4, 2), entry.name, CAPTION, align=0.5)

    def press(self, key: str) -> bool:
        return self._search.press(key)

    def _choose(self, entry: library.Entry) -> None:
        if self._is_stamping:
            stamp.pick_up(self._session, lambda: entry.pattern)
        else:
            pattern = replace(entry.pattern, notices=(entry.about,))
            self._session.load(lambda _: place(pattern, entry.best_board))
