"""Numbers and words entered by finger, since a tablet may have no keyboard."""

import string
from functools import partial

from pylife.ui.toolkit.commands import Command
from pylife.ui.toolkit.focus import Focus
from pylife.ui.toolkit.sheet import GAP, Sheet
from pylife.ui.toolkit.text_field import TextField
from pylife.ui.toolkit.widgets import FINGER, Action, Look

_LETTERS = string.ascii_lowercase + string.digits + "-"


class NumberEntry:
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
        def key(digits: str) -> Command:
            return Command(digits, digits, partial(self.press, digits))

        sheet.buttons(*map(key, "1234"))
        sheet.buttons(*map(key, "5678"))
        sheet.buttons(
            key("9"), key("0"), key("000"), Command("erase", "Erase", partial(self.press, "backspace"), "erase")
        )


class LineEntry:
    """A line of text, with letter keys that can be called up beside it."""

    def __init__(self, focus: Focus, submit: Action | None = None) -> None:
        self._focus = focus
        self._shows_keys = False
        self.field = TextField(submit=submit or (lambda: None))

    def add_to(self, sheet: Sheet, id: str, label: str, hint: str) -> None:
        row = sheet.take(FINGER)
        sheet.text_box(id, label, self.field, hint, rect=row.trimmed(right=90 + GAP))
        look = Look.CHOSEN if self._shows_keys else Look.PLAIN
        sheet.add(Command("keys", "Keys", self._toggle_keys, "keyboard", look).at(row.trimmed(left=row.width - 90)))
        if self._shows_keys:
            keys = [Command(letter, letter, partial(self.field.insert, letter)) for letter in _LETTERS]
            keys += [
                Command("space", "space", partial(self.field.insert, " ")),
                Command("erase", "Erase", partial(self.field.press, "backspace"), "erase", shows_label=False),
            ]
            sheet.button_grid(keys, FINGER, gap=3)

    def press(self, key: str) -> bool:
        """A letter gives the field the focus, instead of running a command. The letter itself then arrives as text."""
        letter = key.removeprefix("shift+")
        if starts_typing := len(letter) == 1 and letter.isalnum():
            self._focus.field = self.field
            self.field.select_all()
        return starts_typing

    def _toggle_keys(self) -> None:
        self._shows_keys, self._focus.field = not self._shows_keys, self.field
        self.field.select_all()
