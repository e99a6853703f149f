"""The user's folders, and what is in them."""

import os
import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

import platformdirs

from pylife.storage.files import failure


class Item(NamedTuple):
    path: Path
    is_folder: bool


def data_folder() -> Path:
    return platformdirs.user_data_path("pylife", appauthor=False)


def pictures_folder() -> Path:
    return _or_home(platformdirs.user_pictures_path())


def documents_folder() -> Path:
    return _or_home(platformdirs.user_documents_path())


def downloads_folder() -> Path:
    return _or_home(platformdirs.user_downloads_path())


def _or_home(folder: Path) -> Path:
    return folder if folder.is_dir() else Path.home()


def contents(folder: Path) -> list[Item]:
    """Folders first, and nothing hidden. Every file is listed, since a name does not tell a format."""
    try:
        with os.scandir(folder) as entries:
            items = [Item(Path(entry), os.path.isdir(entry)) for entry in entries if not entry.name.startswith(".")]  # noqa: PTH112 - it never raises
    except OSError as error:
        raise failure("open", folder, error) from None
    return sorted(items, key=lambda item: (not item.is_folder, item.path.name.casefold()))


def file_name_for(title: str) -> str:
    """A pattern's name, as a name that every system allows, with no ending."""
    name = "-".join(re.findall(r"\w+", re.sub(r"(?i)\.(rle|cells|lif|mc)$|['’]", "", title).lower()))[:60]
    return f"{name}-pattern" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", name) else name or "life"


def unused_path(folder: Path, name: str, ending: str) -> Path:
    paths = (folder / (f"{name}-{number}{ending}" if number > 1 else name + ending) for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
