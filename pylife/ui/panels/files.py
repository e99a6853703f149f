"""Open and Save, as a list of files that a finger can use."""

import os
from functools import partial
from pathlib import Path

from pylife.formats.writer import ENDINGS, file_bytes, format_of
from pylife.play.loading import pattern_of
from pylife.storage import folders
from pylife.storage.files import write_atomically
from pylife.storage.folders import Item
from pylife.text import printable, quoted
from pylife.ui import transfer
from pylife.ui.panels.question import Question
from pylife.ui.session import Session
from pylife.ui.toolkit.keypad import Words
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import Choice, Panel, Sheet, option
from pylife.ui.toolkit.widgets import FINGER, Button, Icon, Look

_FORMATS = {
    ".rle": ("RLE", "Keeps the board, the rule and the generation. Every Life program reads it."),
    ".mc": ("Macrocell", "Keeps everything too, and suits huge, regular patterns."),
    ".cells": ("Plaintext", "A picture in dots and letters, for small patterns."),
    ".lif": ("Life 1.06", "A list of the live cells’ places."),
}


class _FileList(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._folder = session.folder or folders.documents_folder()
        self._items: list[Item] | None = None
        self._enter(self._folder)

    def _chosen(self, file: Path) -> None:
        raise NotImplementedError

    def _enter(self, folder: Path) -> None:
        def listed(items: list[Item]) -> None:
            self._folder = self._session.folder = folder
            self._items, self.offset = items, 0.0

        self._session.in_background(lambda _: folders.contents(folder), listed)

    def _list(self, sheet: Sheet) -> None:
        parent = self._folder.parent
        sheet.buttons(
            Choice("Up", partial(self._enter, parent), "up", is_enabled=parent != self._folder),
            Choice("Home", lambda: self._enter(Path.home()), "home"),
            Choice("Documents", lambda: self._enter(folders.documents_folder()), "file"),
            Choice("Downloads", lambda: self._enter(folders.downloads_folder()), "save"),
            is_stacked=True,
        )
        sheet.note(printable(str(self._folder), 300))
        if self._items == []:
            sheet.paragraph("This folder is empty.")
        for (path, is_folder), row in sheet.long_list(self._items or [], FINGER, gap=4):
            name, theme = printable(path.name), sheet.theme
            sheet.add(
                Button(row, name, partial(self._enter if is_folder else self._chosen, path)),
                Icon(
                    Rect(row.left, row.top, FINGER, FINGER),
                    "open" if is_folder else "file",
                    theme.accent if is_folder else theme.quiet,
                ),
            )
            sheet.label(row.trimmed(left=FINGER, right=12), name)


class OpenPanel(_FileList):
    title = "Open a pattern"

    def fill(self, sheet: Sheet) -> None:
        self._list(sheet)

    def _chosen(self, file: Path) -> None:
        transfer.load_file(self._session, file)


class SavePanel(_FileList):
    title = "Save the board"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._name = Words(session, submit=self._save_or_ask)
        self._name.field.show(folders.file_name_for(session.game.about.name))
        self._ending = ".rle"

    def fill(self, sheet: Sheet) -> None:
        self._name.add_to(sheet, "File name", "A name for the file")
        sheet.buttons(
            *(
                option(label, ending == self._ending, partial(setattr, self, "_ending", ending))
                for ending, (label, _) in _FORMATS.items()
            ),
            gap=4,
        )
        sheet.summary(_FORMATS[self._ending][1], lines=2)
        sheet.buttons(Choice("Save here", self._save_or_ask, "save", Look.PRIMARY))
        self._list(sheet)

    def press(self, key: str) -> bool:
        return self._name.press(key)

    def _chosen(self, file: Path) -> None:
        self._name.field.show(file.name)

    def _save_or_ask(self) -> None:
        session, name = self._session, self._name.field.text.strip()
        if not name or not name.isprintable() or set(name) & set('/\\:*?"<>|'):
            session.complain('A file needs a name, with none of / \\ : * ? " < > | in it.')
            return
        ending = next((name[-len(known) :] for known in ENDINGS if name.lower().endswith(known)), "")
        name, ending = name.removesuffix(ending), ending or self._ending
        path = self._folder / (name + ending)
        if not os.path.lexists(path):
            self._save(path)
            return
        answers = [
            Choice("Keep both", lambda: self._save(folders.unused_path(self._folder, name, ending)), look=Look.PRIMARY),
            Choice("Replace it", partial(self._save, path)),
            Choice("Go back", lambda: session.open(self)),
        ]
        session.open(Question("Replace the file?", f"There is already a {quoted(path.name, 80)} here.", answers))

    def _save(self, path: Path) -> None:
        session, world, about = self._session, self._session.world, self._session.game.about

        def write(_: object) -> None:
            write_atomically(path, file_bytes(pattern_of(world, about), format_of(path), path))

        def saved(_: None) -> None:
            if session.panel is self:
                session.close_panel()
            session.say(f"Saved as {path}")

        session.open(self)
        session.in_background(write, saved)
