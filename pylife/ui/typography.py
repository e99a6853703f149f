"""Fonts, and fitting text into a width."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple


class Font(NamedTuple):
    size: float
    is_bold: bool = False

    @property
    def line_height(self) -> float:
        return round(self.size * 1.36)


CAPTION = Font(13.5, is_bold=True)
SMALL = Font(14)
BODY = Font(16)
STRONG = Font(16, is_bold=True)
TITLE = Font(22, is_bold=True)

# The width of a text, in points.
Measure = Callable[[str, Font], float]


def _fitting(text: str, font: Font, width: float, measure: Measure) -> int:
    """How many of the text's first characters fit; at least one."""
    low, high = 1, min(len(text), int(width))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if measure(text[:middle], font) <= width else (low, middle - 1)
    return low


@lru_cache(maxsize=512)
def shortened(text: str, font: Font, width: float, measure: Measure) -> str:
    if len(text) < width and measure(text, font) <= width:
        return text
    return text[: _fitting(text, font, width - measure("…", font), measure)].rstrip() + "…"


@lru_cache(maxsize=4096)
def wrapped(text: str, font: Font, width: float, measure: Measure) -> tuple[str, ...]:
    lines = []
    for rest in text.split("\n"):
        while len(rest) > width or measure(rest, font) > width:
            end = _fitting(rest, font, width, measure)
            end = rest.rfind(" ", 0, end + 1) + 1 or end
            lines.append(rest[:end].rstrip())
            rest = rest[end:]
        lines.append(rest)
    return tuple(lines)
