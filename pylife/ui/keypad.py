"""Numbers entered by finger, since a tablet may have no keyboard."""

from functools import partial

from pylife.ui.sheet import Choice, Sheet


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
