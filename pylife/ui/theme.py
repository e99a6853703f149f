"""The window's colours."""

from typing import NamedTuple

RGB = tuple[int, int, int]


def blend(start: RGB, end: RGB, amount: float) -> RGB:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue


class Theme(NamedTuple):
    window: RGB
    bar: RGB
    button: RGB
    line: RGB
    text: RGB
    quiet: RGB
    accent: RGB
    on_accent: RGB
    warning: RGB
    board: RGB
    grid: RGB
    cell: RGB
    trail: RGB


DARK = Theme(
    window=(17, 19, 26),
    bar=(27, 30, 41),
    button=(42, 46, 62),
    line=(58, 63, 82),
    text=(234, 237, 246),
    quiet=(158, 166, 186),
    accent=(94, 226, 180),
    on_accent=(10, 26, 22),
    warning=(255, 176, 120),
    board=(0, 0, 0),
    grid=(32, 35, 46),
    cell=(110, 240, 194),
    trail=(66, 48, 138),
)
