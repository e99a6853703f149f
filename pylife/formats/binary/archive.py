"""Zip files. The first pattern in one is read, in memory, with the rule file that it names. Scripts are never run."""

import io
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pylife.errors import LifeError
from pylife.formats.binary.decoding import text_of
from pylife.formats.binary.kinds import SAVE_AS_TEXT, unread
from pylife.formats.options import Options
from pylife.formats.pattern import Pattern, check_text_size
from pylife.rules.families import TreeRule
from pylife.rules.files import MAX_FILE_SIZE, built_in, defines_a_rule, parse_rule_file
from pylife.text import quoted

_PATTERN_ENDINGS = (".rle", ".cells", ".lif", ".life", ".mc", ".mcl", ".link", ".gz")
_MOST_TRIED = 20
# These are zips too, and each is known by a file inside it.
_DOCUMENTS = {
    "word/document.xml": "a Word document (.docx)",
    "xl/workbook.xml": "an Excel workbook (.xlsx)",
    "ppt/presentation.xml": "a PowerPoint presentation (.pptx)",
    "META-INF/manifest.xml": "an OpenDocument file",
}


def read(data: bytes, read_file: Callable[[bytes, Options], Pattern], options: Options) -> Pattern:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            with_its_rules = options.looking_first(partial(_rule_file, archive, options))
            return _first_pattern(archive, lambda file: read_file(file, with_its_rules))
    except LifeError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError):
        raise LifeError("The zip file is damaged or has been cut short.") from None


def _first_pattern(archive: zipfile.ZipFile, read_file: Callable[[bytes], Pattern]) -> Pattern:
    for name in _DOCUMENTS.keys() & archive.namelist():
        raise unread(_DOCUMENTS[name], SAVE_AS_TEXT)
    files = [file for file in archive.infolist() if not _is_clutter(file.filename)]
    # A pattern file comes before the example in a README, or the picture of it.
    files = [file for file in files if file.filename.lower().endswith(_PATTERN_ENDINGS)] or files
    refusals, size = [], 0
    for file in files[:_MOST_TRIED]:
        check_text_size(size := size + file.file_size)
        name, data = quoted(file.filename, 80), _unpacked(archive, file)
        try:
            pattern = read_file(data)
        except LifeError as error:
            refusals.append(f"In the zip, {name} cannot be opened. {error}")
            continue
        which = f"The zip holds {len(files):,} files that may be patterns: this is {name}."
        return replace(pattern, notices=(which, *pattern.notices)) if len(files) > 1 else pattern
    raise LifeError(refusals[0] if refusals else "The zip is empty: there is no pattern in it.")


def _rule_file(archive: zipfile.ZipFile, options: Options, name: str) -> TreeRule | None:
    """In any of its folders. Golly's older kinds of rule file are refused, unless a .rule is to be had elsewhere."""
    files = {file.filename.rpartition("/")[2].lower(): file for file in reversed(archive.infolist())}
    if file := files.get(f"{name.lower()}.rule"):
        if file.file_size > MAX_FILE_SIZE:
            raise LifeError(f"A rule file may have at most {MAX_FILE_SIZE >> 20} MiB.")
        if defines_a_rule(text := text_of(_unpacked(archive, file))):
            return parse_rule_file(text, name)
    old = files.get(f"{name.lower()}.table") or files.get(f"{name.lower()}.tree")
    if old and not (options.find_file(name) or built_in(name)):
        raise LifeError(f"pylife does not read the old-style rule file {quoted(old.filename, 80)}: it needs a .rule.")
    return None


def _is_clutter(name: str) -> bool:
    """Whether it is a folder, or a hidden file such as macOS adds."""
    return name.endswith("/") or name.rpartition("/")[2].startswith(".")


def _unpacked(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> bytes:
    if file.flag_bits & 1:
        raise unread("an encrypted zip", "Unpack it first, with its password.")
    if file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Python unpacks the others with no limit
        raise unread("a zip with an unusual kind of compression", "Unpack it first.")
    with archive.open(file) as opened:
        return opened.read(file.file_size)  # with no size, it would unpack all that a false header hides
