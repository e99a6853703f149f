"""Which part of the board is on the screen."""

import math
from fractions import Fraction

from pylife.engine.cells import Point
from pylife.engine.geometry import Box
from pylife.storage.saved_state import Outlook
from pylife.ui.toolkit.rect import Rect, Spot

_FARTHEST, _CLOSEST = 1e-300, 96.0  # points to a cell
_FOLLOWS_WITHIN = 0.2  # seconds
_FAR_OFF = Fraction(10**9)  # points; a cell can be further off than a float can count
_KEPT_IN_VIEW = 0.2  # how far from the middle of the view a bounded board's edge may be pushed


class Camera:
    """The centre is an exact fraction, so the view is as steady 2^100 cells from the origin as beside it."""

    def __init__(self) -> None:
        self.x = self.y = Fraction(0)  # the place on the board that is in the middle of `view`
        self.zoom = 10.0  # points to a cell
        self.closest_fit = 40.0  # the zoom past which `fit` does not go
        self.view = Rect(0, 0, 800, 600)
        self.fitted: Box | None = None  # kept fitted when the view changes, until the player moves
        self.is_following = False
        self._board: Box | None = None
        self._farthest = 1e-3

    @property
    def outlook(self) -> Outlook:
        return Outlook(self.x, self.y, self.zoom, self.fitted)

    @outlook.setter
    def outlook(self, outlook: Outlook) -> None:
        self.x, self.y, zoom, self.fitted = outlook
        self.zoom = max(_FARTHEST, min(_CLOSEST, zoom))

    def frame(self, view: Rect, board: Box | None, cells: Box | None = None) -> None:
        """Say where the board is shown. `cells` is what there is to see on an infinite one."""
        self.view, self._board = view, board
        self._farthest = min(self._zoom_to_fit(board or cells or Box(0, 0, 1, 1)) / 4, 1 if board else 1 / 64)
        if self.fitted:
            self.fit(self.fitted)
        if board and self.zoom < self._farthest / 4:  # the zoom of the infinite board would leave it a speck
            self.fit(board)

    def fit(self, box: Box) -> None:
        self.x, self.y = box.left + Fraction(box.width, 2), box.top + Fraction(box.height, 2)
        self.zoom, self.fitted = min(self.closest_fit, self._zoom_to_fit(box)), box

    def follow(self, box: Box, seconds: float) -> bool:
        """Drift towards the middle of the box, and draw back if it outgrows the view. True while still moving."""
        x, y, zoom = box.left + Fraction(box.width, 2), box.top + Fraction(box.height, 2), self._zoom_to_fit(box)
        self.fitted, self.zoom = None, min(self.zoom, zoom)
        away = max(abs(x - self.x), abs(y - self.y)) * Fraction(self.zoom)  # points
        if not 0.5 < away < min(self.view.width, self.view.height) / 4:
            self.x, self.y = x, y
            return away > 0
        share = min(1.0, seconds / _FOLLOWS_WITHIN) / self.zoom
        self.x += Fraction(float((x - self.x) * Fraction(self.zoom)) * share)
        self.y += Fraction(float((y - self.y) * Fraction(self.zoom)) * share)
        return True

    def _zoom_to_fit(self, box: Box) -> float:
        # A pattern can be wider than a float can count.
        widest = max(Fraction(box.width or 1) / Fraction(self.view.width), box.height / Fraction(self.view.height))
        return max(float(1 / widest), _FARTHEST)

    def pan(self, dx: float, dy: float) -> None:
        """Move the board by so many points."""
        self.fitted, self.is_following = None, False
        self.x -= Fraction(dx / self.zoom)
        self.y -= Fraction(dy / self.zoom)
        if board := self._board:
            across, down = (Fraction(_KEPT_IN_VIEW * side / self.zoom) for side in self.view[2:])
            self.x = min(max(self.x, board.left - across), board.right + across)
            self.y = min(max(self.y, board.top - down), board.bottom + down)

    def zoom_about(self, spot: Spot, factor: float) -> None:
        zoom = max(min(self.zoom * factor, _CLOSEST), min(self._farthest, self.zoom))
        shift, self.zoom = 1 - zoom / self.zoom, zoom
        self.pan((spot[0] - self.view.centre[0]) * shift, (spot[1] - self.view.centre[1]) * shift)

    def cell_at(self, spot: Spot) -> Point:
        middle = self.view.centre
        x, y = Fraction((spot[0] - middle[0]) / self.zoom), Fraction((spot[1] - middle[1]) / self.zoom)
        return math.floor(self.x + x), math.floor(self.y + y)

    def spot_of(self, x: int, y: int) -> Spot:
        """Where a cell's top-left corner is."""
        middle, zoom = self.view.centre, Fraction(self.zoom)
        across, down = (float(min(max(cells * zoom, -_FAR_OFF), _FAR_OFF)) for cells in (x - self.x, y - self.y))
        return middle[0] + across, middle[1] + down

    def rect_of(self, box: Box) -> Rect:
        (left, top), (right, bottom) = self.spot_of(box.left, box.top), self.spot_of(box.right, box.bottom)
        return Rect(left, top, right - left, bottom - top)

    def cells_in(self, rect: Rect) -> Box:
        (left, top), (right, bottom) = (
            self.cell_at((rect.left, rect.top)),
            self.cell_at((rect.right, rect.bottom)),
        )
        return Box.between(left, top, right + 1, bottom + 1)
