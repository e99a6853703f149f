"""Panels: a title and a column of rows that scrolls."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from pylife.render.theme import RGB, Theme
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.text_field import Field
from pylife.ui.toolkit.typography import BODY, SMALL, STRONG, Font, Measure, shortened, wrapped
from pylife.ui.toolkit.widgets import FINGER, Action, Button, Label, Look, Plate, TextBox, Widget

GAP = 8

T = TypeVar("T")


class Choice(NamedTuple):
    """A button that has no place yet."""

    label: str
    action: Action
    icon: str = ""
    look: Look = Look.PLAIN
    is_enabled: bool = True
    name: str = ""  # when the label does not tell it from the others

    def at(self, rect: Rect, is_stacked: bool = False) -> Button:
        name = self.name or self.label
        return Button(rect, name, self.action, self.label, self.icon, self.look, self.is_enabled, is_stacked)


def option(label: str, is_chosen: bool, choose: Action) -> Choice:
    return Choice(label, choose, look=Look.CHOSEN if is_chosen else Look.PLAIN)


class Sheet:
    """Lays rows out downwards from the top of `page`."""

    def __init__(self, page: Rect, theme: Theme, measure: Measure, focus: Field | None, seen: Rect | None = None):
        self.page, self.theme, self.measure = page, theme, measure
        self.seen = seen or page  # the part that is not scrolled away
        self.widgets: list[Widget] = []
        self.bottom = page.top
        self._focus = focus

    def take(self, height: float, gap: float = GAP) -> Rect:
        rect = Rect(self.page.left, self.bottom, self.page.width, height)
        self.bottom += height + gap
        return rect

    def tiles(self, count: int, narrowest: float, height: float, gap: float = GAP) -> Iterator[Rect]:
        across = max(1, int((self.page.width + gap) // (narrowest + gap)))
        for first in range(0, count, across):
            yield from self.take(height, gap).columns(across, gap)[: count - first]

    def add(self, *widgets: Widget) -> None:
        self.widgets += widgets

    def label(self, rect: Rect, text: str, font: Font = BODY, colour: RGB | None = None, align: float = 0) -> None:
        self.add(Label(rect, shortened(text, font, rect.width, self.measure), colour or self.theme.text, font, align))

    def lines(self, rect: Rect, text: str, font: Font = BODY, colour: RGB | None = None, align: float = 0) -> float:
        """Wrap text down from the top of the rectangle. Returns the height that it took."""
        lines = wrapped(text, font, rect.width, self.measure)
        for index, line in enumerate(lines):
            place = Rect(rect.left, rect.top + index * font.line_height, rect.width, font.line_height)
            self.add(Label(place, line, colour or self.theme.text, font, align))
        return len(lines) * font.line_height

    def heading(self, text: str) -> None:
        self.bottom += 10 * bool(self.widgets)
        self.label(self.take(22, gap=6), text, STRONG, self.theme.accent)

    def paragraph(self, text: str, font: Font = BODY, colour: RGB | None = None) -> None:
        self.take(self.lines(self.take(0, gap=0), text, font, colour))

    def note(self, text: str) -> None:
        self.paragraph(text, SMALL, self.theme.quiet)

    def summary(self, text: str, lines: int) -> None:
        """A note of a fixed height, so that what follows it does not jump when it changes."""
        rows = wrapped(text, SMALL, self.page.width, self.measure)
        places = self.take(lines * SMALL.line_height).rows(lines, 0)
        for place, row in zip(places, [*rows[: lines - 1], " ".join(rows[lines - 1 :])], strict=False):
            self.label(place, row, SMALL, self.theme.quiet)

    def card(self, title: str, aside: str, text: str, action: Action, is_chosen: bool = False) -> None:
        """A button with a title, a remark beside it and a sentence below."""
        lines = wrapped(text, SMALL, self.page.width - 28, self.measure) if text else ()
        rect = self.take(max(FINGER, 42 + len(lines) * SMALL.line_height))
        self.add(Button(rect, title, action, look=Look.CHOSEN if is_chosen else Look.PLAIN))
        line = Rect(rect.left + 14, rect.top + 9, rect.width - 28, 22) if text else rect.inset(14, 0)
        self.label(line, title, STRONG)
        self.label(line.trimmed(left=self.measure(title[:99], STRONG) + 12), aside, SMALL, self.theme.quiet, align=1)
        self.lines(line._replace(top=line.bottom + 1), text, SMALL, self.theme.quiet)

    def definition(self, term: str, meaning: str) -> None:
        row = self.take(0, gap=0)
        left, right = row._replace(width=132), row.trimmed(left=140)
        self.take(max(self.lines(left, term, STRONG), self.lines(right, meaning, BODY, self.theme.quiet)), gap=5)

    def buttons(self, *choices: Choice, is_stacked: bool = False, gap: float = GAP) -> None:
        places = self.take(60 if is_stacked else FINGER).columns(len(choices), gap)
        self.add(*(choice.at(place, is_stacked) for choice, place in zip(choices, places, strict=True)))

    def button_grid(self, choices: Sequence[Choice], narrowest: float, gap: float = GAP) -> None:
        places = self.tiles(len(choices), narrowest, FINGER, gap)
        self.add(*(choice.at(place) for choice, place in zip(choices, places, strict=True)))

    def progress(self, done: float) -> None:
        track = self.take(6, gap=12).inset(GAP, 0)
        self.add(
            Plate(track, self.theme.button, 3), Plate(track._replace(width=track.width * done), self.theme.accent, 3)
        )

    def long_list(self, items: Sequence[T], height: float, gap: float = GAP) -> Iterator[tuple[T, Rect]]:
        """Room for every item, and the places of those in or near view, so that a list of any length is quick."""
        pitch, top = height + gap, self.bottom
        self.bottom += len(items) * pitch
        first, last = (max(0, int((edge - top) // pitch)) for edge in (self.seen.top, self.seen.bottom))
        for index in range(max(0, first - 2), min(len(items), last + 3)):
            yield items[index], Rect(self.page.left, top + index * pitch, self.page.width, height)

    def switch(self, label: str, is_on: bool, flip: Action, is_enabled: bool = True) -> None:
        self.add(Button(self.take(FINGER), label, flip, label, is_enabled=is_enabled, switch=is_on))

    def setting(self, label: str, settings: object, name: str) -> None:
        is_on = getattr(settings, name)
        self.switch(label, is_on, lambda: setattr(settings, name, not is_on))

    def text_box(self, name: str, field: Field, hint: str, rows: int = 1, rect: Rect | None = None) -> None:
        rect = rect or self.take(26 + rows * field.font.line_height)
        box = TextBox(rect, name, field, hint, field is self._focus)
        field.fit_into(box.inner, self.measure)
        box.scrolls = field if field.overflows else None
        self.add(box)


class Panel:
    title = ""
    takes_taps = False  # else a tap on the board closes it

    def __init__(self) -> None:
        self.offset = 0.0
        self.overflow = 0.0  # how much taller the contents are than the space for them

    def fill(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def press(self, key: str) -> bool:
        """Act on a key. False if it means nothing here."""
        return False

    def closed(self) -> None:
        """Called when the panel goes away."""

    def scroll_by(self, points: float) -> None:
        self.offset = max(0.0, min(self.offset + points, self.overflow))
