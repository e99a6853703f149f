"""A number, entered on a keypad in a panel or on a real keyboard."""

import re
from functools import partial

from pylife.errors import LifeError
from pylife.text import quoted
from pylife.ui.toolkit.commands import Command
from pylife.ui.toolkit.sheet import Sheet
from pylife.ui.toolkit.text_field import TextField
from pylife.ui.toolkit.typography import TITLE
from pylife.ui.toolkit.widgets import FINGER, Plate

_MOST_DIGITS = 60
_NUMBER = re.compile(r"([-+]?)([0-9]+|[0-9]{1,3}(?:[, ][0-9]{3})+)(?: *(\^|\*\*|[eE]) *([0-9]+))?")


class NumberEntry:
    """As on a calculator, the first key replaces what it began with."""

    def __init__(self, value: int) -> None:
        self.field, self._first = TextField(), value
        self.field.show(str(value))
        self.field.select_all()

    @property
    def shown(self) -> str:
        text = self.field.text[: 2 * _MOST_DIGITS]
        return re.sub(r"(?<![\^0-9,])[1-9][0-9]{3,}", lambda digits: f"{int(digits[0]):,}", text)

    def value(self) -> int:
        """`65536`, `65,536`, `2^16` or `1e6`; with a sign, so much more or less than it began with."""
        number = _NUMBER.fullmatch(self.field.text.strip()[: 2 * _MOST_DIGITS])
        if number is None:
            fault = (
                f"{quoted(self.field.text)} is not a whole number." if self.field.text else "There is no number yet."
            )
            raise LifeError(f"{fault} Write it like 1000, 2^16 or +30.")
        sign, digits, operation, power = number[1], int(re.sub("[, ]", "", number[2])), number[3], int(number[4] or 1)
        power = min(power, 4 * _MOST_DIGITS)  # which is past the limit already
        size: int = digits * 10**power if operation in ("e", "E") else digits**power
        if size >= 10**_MOST_DIGITS:
            raise LifeError(f"That number has more than {_MOST_DIGITS} digits.")
        return {"+": self._first + size, "-": self._first - size}.get(sign, size)

    def add_display(self, sheet: Sheet) -> None:
        display = sheet.take(FINGER + 4)
        sheet.add(Plate(display, sheet.theme.window, 12, sheet.theme.line))
        sheet.label(display.inset(16, 0), self.shown[-30:], TITLE, align=1)

    def add_keys(self, sheet: Sheet, *more: str) -> None:
        """`more` are further keys, for the ends of the first two rows."""

        def key(text: str) -> Command:
            return Command(text, text, partial(self.field.insert, text))

        sheet.buttons(*map(key, [*"1234", *more[:1]]))
        sheet.buttons(*map(key, [*"5678", *more[1:]]))
        erase = Command("erase", "Erase", partial(self.field.press, "backspace"), "erase")
        sheet.buttons(key("9"), key("0"), key("000"), erase)
