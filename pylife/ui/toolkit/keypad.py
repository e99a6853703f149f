"""Numbers and words entered by finger, since a tablet may have no keyboard."""

import string
from functools import partial

from pylife.ui.session import Session
from pylife.ui.toolkit.sheet import GAP, Choice, Sheet
from pylife.ui.toolkit.text_field import Field
from pylife.ui.toolkit.widgets import FINGER, Action, Look

_LETTERS = string.ascii_lowercase + string.digits + "-"


class Number:
    """Like a calculator's display: the first digit replaces what it began with."""

    def __init__(self, value: int, most_digits: int) -> None:
        self.value = value
        self.is_fresh = True
        self._limit = 10**most_digits

    def press(self, key: str) -> bool:
        if key == "backspace":
            self.value //= 10
        elif key.isascii() and key.isdigit():
            longer = int(f"{0 if self.is_fresh else self.value}{key}")
            self.value = longer if longer < self._limit else self.value
        else:
            return False
        self.is_fresh = False
        return True

    def add_keys(self, sheet: Sheet) -> None:
        def key(digits: str) -> Choice:
            return Choice(digits, partial(self.press, digits))

        sheet.buttons(*map(key, "1234"))
        sheet.buttons(*map(key, "5678"))
        sheet.buttons(key("9"), key("0"), key("000"), Choice("Erase", partial(self.press, "backspace"), "erase"))


class Words:
    """A line of text, with letter keys that can be called up beside it."""

    def __init__(self, session: Session, submit: Action | None = None) -> None:
        self._session = session
        self._shows_keys = False
        self.field = Field(submit=submit or (lambda: None))

    def add_to(self, sheet: Sheet, name: str, hint: str) -> None:
        row = sheet.take(FINGER)
        sheet.text_box(name, self.field, hint, rect=row.trimmed(right=90 + GAP))
        look = Look.CHOSEN if self._shows_keys else Look.PLAIN
        sheet.add(Choice("Keys", self._toggle_keys, "keyboard", look).at(row.trimmed(left=row.width - 90)))
        if self._shows_keys:
            keys = [Choice(letter, partial(self.field.insert, letter)) for letter in _LETTERS]
            keys += [
                Choice("space", partial(self.field.insert, " ")),
                Choice("", partial(self.field.press, "backspace"), "erase", name="Erase"),
            ]
            sheet.button_grid(keys, FINGER, gap=3)

    def press(self, key: str) -> bool:
        """A letter starts the typing, where it would otherwise run a command. It arrives again as text."""
        letter = key.removeprefix("shift+")
        if starts_typing := len(letter) == 1 and letter.isalnum():
            self._session.focus = self.field
            self.field.select_all()
        return starts_typing

    def _toggle_keys(self) -> None:
        self._shows_keys, self._session.focus = not self._shows_keys, self.field
        self.field.select_all()
