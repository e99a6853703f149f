"""The library, as thumbnails."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from pylife import library
from pylife.play.loading import place
from pylife.ui.session import Session
from pylife.ui.sheet import Panel, Sheet
from pylife.ui.typography import CAPTION
from pylife.ui.widgets import Button, Thumbnail


class PatternsPanel(Panel):
    title = "Patterns"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def fill(self, sheet: Sheet) -> None:
        for group, members in groupby(library.entries(), key=lambda entry: entry.group):
            entries = list(members)
            sheet.heading(group)
            for entry, card in zip(entries, sheet.tiles(len(entries), 124, 128), strict=True):
                sheet.add(
                    Button(card, entry.name, partial(self._load, entry)),
                    Thumbnail(card.trimmed(6, 6, 6, 32), entry.pattern.cells),
                )
                sheet.label(card.trimmed(4, card.height - 32, 4, 2), entry.name, CAPTION, align=0.5)

    def _load(self, entry: library.Entry) -> None:
        pattern = replace(entry.pattern, notices=(entry.about,))
        self._session.load(lambda _: place(pattern, entry.best_board))
