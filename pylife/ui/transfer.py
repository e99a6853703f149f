"""Patterns into and out of the window: the clipboard, dropped files and the code box."""

from collections.abc import Callable
from pathlib import Path

from pylife.engine.grid import Interrupt
from pylife.errors import LifeError
from pylife.formats import rle
from pylife.formats.pattern import Pattern, check_text_size
from pylife.formats.reader import read_text
from pylife.formats.writer import WRITERS
from pylife.play.files import read_pattern
from pylife.play.loading import pattern_of, place
from pylife.text import counted
from pylife.ui.field import Field
from pylife.ui.session import Session


def _load(session: Session, read: Callable[[], Pattern], then: Callable[[], None] = lambda: None) -> None:
    session.load(lambda current: place(read(), current.board), then)


def load_text(session: Session, text: str) -> None:
    _load(session, lambda: read_text(text))


def load_code_box(session: Session) -> None:
    box, text = session.code_box, session.code_box.text
    _load(session, lambda: read_text(text), then=lambda: box.show(box.text))


def load_file(session: Session, path: Path) -> None:
    _load(session, lambda: read_pattern(path))


def paste(session: Session) -> None:
    _load(session, lambda: read_text(clipboard_text(session)))


def clipboard_text(session: Session) -> str:
    text = session.host.read_clipboard()
    check_text_size(len(text))
    if not text or text.isspace():
        raise LifeError("The clipboard is empty. Copy a pattern’s RLE or a link first.")
    return text


def paste_into(session: Session, field: Field) -> None:
    session.in_background(lambda _: clipboard_text(session), field.insert)


def copy_rle(session: Session) -> None:
    world, about = session.world, session.game.about
    _copy(session, "the RLE", lambda: rle.write(pattern_of(world, about, exact=False)))


def copy_link(session: Session) -> None:
    world, about = session.world, session.game.about
    _copy(session, "a link to this board", lambda: WRITERS["link"](pattern_of(world, about)))


def _copy(session: Session, what: str, write: Callable[[], str]) -> None:
    def written(text: str) -> None:
        if not session.code_box.is_edited:
            session.code_box.show(text)  # so the player sees what was copied
        copy_text(session, text, what)

    session.in_background(lambda _: write(), written)


def copy_text(session: Session, text: str, what: str) -> None:
    def send(_: Interrupt) -> None:
        session.host.write_clipboard(text)

    session.in_background(send, lambda _: session.say(f"Copied {what} ({counted(len(text), 'character')})."))
