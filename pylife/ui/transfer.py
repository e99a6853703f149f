"""Patterns into and out of the window: the clipboard, dropped files and the code box."""

import math
from collections.abc import Callable
from pathlib import Path

from pylife import library
from pylife.engine.geometry import Box
from pylife.engine.grid import Interrupt
from pylife.errors import LifeError
from pylife.formats import rle
from pylife.formats.pattern import Pattern, check_text_size
from pylife.formats.reader import read_text
from pylife.formats.writer import WRITERS
from pylife.play.loading import handed_over, pattern_of, place
from pylife.storage import folders
from pylife.storage.files import write_atomically
from pylife.text import counted
from pylife.ui.session import Session
from pylife.ui.toolkit.text_field import Field
from pylife.ui.toolkit.widgets import Action


def _read(text: str) -> Pattern:
    return read_text(text, library.pattern_named)


def _load(session: Session, read: Callable[[], Pattern], then: Callable[[], None] = lambda: None) -> None:
    session.load(lambda current: place(read(), current.board), then)


def load_text(session: Session, text: str) -> None:
    _load(session, lambda: _read(text))


def load_code_box(session: Session) -> None:
    box, text = session.code_box, session.code_box.text
    _load(session, lambda: _read(text), then=lambda: box.show(box.text))


def load_file(session: Session, file: Path | str) -> None:
    _load(session, lambda: handed_over(str(file)))


def paste(session: Session) -> None:
    _load(session, lambda: clipboard_pattern(session))


def clipboard_pattern(session: Session) -> Pattern:
    return _read(clipboard_text(session))


def clipboard_text(session: Session) -> str:
    text = session.host.read_clipboard()
    check_text_size(len(text))
    if not text or text.isspace():
        raise LifeError("The clipboard is empty. Copy a pattern’s RLE or a link first.")
    return text


def paste_into(session: Session, field: Field) -> None:
    session.in_background(lambda _: clipboard_text(session), field.insert)


def copy_rle(session: Session, box: Box | None = None, then: Action = lambda: None) -> None:
    """The cells in the box, or all of them."""
    world, about = session.world, session.game.about
    if box:
        _copy(
            session,
            "the selection",
            lambda: rle.write(Pattern(world.grid.cells(box), world.rule, None, world.generation)),
            then,
        )
        return
    _copy(session, "the RLE", lambda: rle.write(pattern_of(world, about, exact=False)))


def copy_link(session: Session) -> None:
    world, about = session.world, session.game.about
    _copy(session, "a link to this board", lambda: WRITERS["link"](pattern_of(world, about)))


def _copy(session: Session, what: str, write: Callable[[], str], then: Action = lambda: None) -> None:
    def written(text: str) -> None:
        if not session.code_box.is_edited:
            session.code_box.show(text)  # so the player sees what was copied
        copy_text(session, text, what, then)

    session.in_background(lambda _: write(), written)


def copy_text(session: Session, text: str, what: str, then: Action = lambda: None) -> None:
    def send(_: Interrupt) -> None:
        session.host.write_clipboard(text)

    def sent(_: None) -> None:
        session.say(f"Copied {what} ({counted(len(text), 'character')}).")
        then()

    session.in_background(send, sent)


def save_picture(session: Session, is_animated: bool) -> None:
    world, name = session.world, folders.file_name_for(session.game.about.name)
    look = session.view, None, session.board_theme, session.settings.shows_ghosts

    def save(interrupt: Interrupt) -> Path:
        from pylife.render import export  # only now, as Pillow would slow the start

        style = export.Style(*look)
        data = export.gif(world, style, interrupt) if is_animated else export.png(world, style)
        path = folders.unused_path(folders.pictures_folder(), name, ".gif" if is_animated else ".png")
        write_atomically(path, data)
        return path

    session.say("Making the picture…", seconds=math.inf)
    session.in_background(save, lambda path: session.say(f"Saved as {path}", seconds=15))
