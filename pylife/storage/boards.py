"""My boards: a folder of ordinary pattern files.

A file holds a board as the player made it. If the board has been run, a link in `.later/` holds how far it got.
pylife rewrites and drops only the files called `unnamed-…`. Any other is named, whoever put it there.
"""

from __future__ import annotations

import os
import re
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pylife.engine.hashlife.quadtree import Quadtree
from pylife.errors import LifeError
from pylife.formats.pattern import About, Pattern
from pylife.formats.writer import file_bytes, format_of
from pylife.storage.documents import Stamp, stamp_of, write_in_folder
from pylife.storage.files import failing_to, patiently, read_pattern
from pylife.storage.folders import file_name_for, unused_path
from pylife.storage.lookups import options_for

MOST_UNNAMED = 1000
_KEPT_IN_THE_BIN = 30 * 24 * 3600  # seconds
_UNNAMED = re.compile(r"unnamed-[0-9a-f]{8}\.\w+")


class BoardFile(NamedTuple):
    name: str
    stamp: Stamp

    @property
    def is_named(self) -> bool:
        return not _UNNAMED.fullmatch(self.name)

    @property
    def time(self) -> float:
        return self.stamp[0] / 1e9


class PatternFile(NamedTuple):
    """A pattern that is ready to be written."""

    ending: str
    data: bytes

    @staticmethod
    def of(pattern: Pattern) -> PatternFile:
        ending = ".mc" if isinstance(pattern.cells, Quadtree) else ".rle"
        return PatternFile(ending, file_bytes(pattern, format_of(Path("board" + ending))))


class BoardFolder:
    def __init__(self, path: Path) -> None:
        self.path, self._bin = path, path / ".deleted"

    def files(self) -> list[BoardFile]:
        """Newest first."""
        if not self.path.is_dir():
            return []
        with failing_to("open", self.path), os.scandir(self.path) as entries:
            shown = [entry.name for entry in entries if not entry.name.startswith(".") and entry.is_file()]
        files = (BoardFile(name, stamp) for name in shown if (stamp := stamp_of(self.path / name)))
        return sorted(files, key=lambda file: file.stamp, reverse=True)

    def holds(self, file: BoardFile) -> bool:
        """False if it has since been renamed, deleted or written by another window."""
        return stamp_of(self.path / file.name) == file.stamp

    def read(self, file: BoardFile) -> Pattern:
        return read_pattern(self.path / file.name, options_for())

    def read_later(self, file: BoardFile) -> Pattern | None:
        """None if the board was never run. A link that cannot be read must not keep the board itself shut."""
        with suppress(LifeError):
            return read_pattern(self._later(self.path, file.name), options_for())
        return None

    def find(self, pattern: PatternFile) -> BoardFile | None:
        """The file that holds just this, if there is one."""
        with failing_to("read", self.path):
            alike = (file for file in self.files() if file.stamp[1] == len(pattern.data))
            return next((file for file in alike if (self.path / file.name).read_bytes() == pattern.data), None)

    def keep(self, pattern: PatternFile, replacing: BoardFile | None = None) -> BoardFile:
        """As an unnamed board: a new one, unless the one to be replaced is still as this window left it."""
        if replacing and self.holds(replacing) and replacing.name.endswith(pattern.ending):
            return self._write(self.path / replacing.name, pattern.data)
        file = self._write(self.path / f"unnamed-{secrets.token_hex(4)}{pattern.ending}", pattern.data)
        for old in [each for each in self.files() if not each.is_named][MOST_UNNAMED:]:
            self.delete(old)
        return file

    def keep_later(self, file: BoardFile, link: str | None) -> None:
        later = self._later(self.path, file.name)
        if link:
            write_in_folder(later, link.encode())
        else:
            with failing_to("delete", later):
                patiently(lambda: later.unlink(missing_ok=True))

    def keep_link(self, link: str) -> None:
        """For a board that cannot be opened just now."""
        self._write(unused_path(self.path, "not-opened", ".link"), link.encode())

    def copy(self, file: BoardFile, about: About) -> BoardFile:
        """A named copy, which says this of itself."""
        ending, data = PatternFile.of(replace(self.read(file), about=about))
        copy = self._write(unused_path(self.path, file_name_for(about.name), ending), data)
        if stamp_of(later := self._later(self.path, file.name)):
            with failing_to("copy", later):
                shutil.copyfile(later, self._later(self.path, copy.name))
        return copy

    def rename(self, file: BoardFile, about: About) -> BoardFile:
        """The old file goes to the bin, since it may be in a format that holds more than pylife reads."""
        copy = self.copy(file, about)
        self.delete(file)
        tidy = unused_path(self.path, file_name_for(about.name), Path(copy.name).suffix).name
        if tidy == file.name:  # the copy had to take a number while the old file stood in its way
            self._move(self.path, copy.name, self.path, tidy)
            return copy._replace(name=tidy)
        return copy

    def delete(self, file: BoardFile) -> Path:
        """Move it to a folder of its own in the bin, and return that."""
        place = self._bin / secrets.token_hex(4)
        self._move(self.path, file.name, place, file.name)
        return place

    def undelete(self, place: Path, file: BoardFile) -> None:
        name = Path(file.name)
        self._move(place, file.name, self.path, unused_path(self.path, name.stem, name.suffix).name)

    def empty_bin(self) -> None:
        with suppress(OSError):
            for place in self._bin.iterdir():
                if time.time() - place.stat().st_mtime > _KEPT_IN_THE_BIN:
                    shutil.rmtree(place)

    def _move(self, source: Path, name: str, target: Path, new_name: str) -> None:
        with failing_to("move", source / name):
            self._later(target, new_name).parent.mkdir(parents=True, exist_ok=True)
            patiently(lambda: (source / name).rename(target / new_name))
            if stamp_of(self._later(source, name)):
                patiently(lambda: self._later(source, name).replace(self._later(target, new_name)))

    def _write(self, path: Path, data: bytes) -> BoardFile:
        write_in_folder(path, data)
        return BoardFile(path.name, stamp_of(path) or (0, 0))

    @staticmethod
    def _later(folder: Path, name: str) -> Path:
        return folder / ".later" / f"{name}.link"
