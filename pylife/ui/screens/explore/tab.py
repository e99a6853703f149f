"""What every tab of Explore offers."""

from collections.abc import Iterator

from pylife.ui.toolkit.commands import Commands
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import Sheet
from pylife.ui.toolkit.widgets import Scroll

_NARROWEST_TILE, _TILE_HEIGHT, _GAP = 168, 164, 10


class Tab:
    id = label = ""
    is_public = True  # it may be shown while the window is unattended

    def __init__(self) -> None:
        self.scroll = Scroll()  # it outlives a visit, so that the list is where it was left

    @property
    def is_playing(self) -> bool:
        """Whether it moves by itself."""
        return False

    def shown(self) -> None:
        """Called each time that the tab comes to the front."""

    def tick(self, seconds: float) -> bool:
        """True if there is anything new to show."""
        return False

    def commands(self) -> Commands:
        return {}

    def press(self, key: str) -> None:
        """Hear of a key that no command has."""

    def fill_top(self, sheet: Sheet) -> None:
        """Add the rows that stay in place."""

    def fill(self, sheet: Sheet) -> None:
        """Add the rows that scroll."""
        raise NotImplementedError


def tiles(sheet: Sheet, count: int) -> Iterator[tuple[int, Rect]]:
    """The number and the place of each tile that is in or near view."""
    across = max(1, int((sheet.page.width + _GAP) // (_NARROWEST_TILE + _GAP)))
    for first, row in sheet.long_list(range(0, count, across), _TILE_HEIGHT, _GAP):
        yield from zip(range(first, count), row.columns(across, _GAP), strict=False)
