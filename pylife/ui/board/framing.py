"""Choosing what the camera looks at, as the world changes."""

import math

from pylife.engine.geometry import NOWHERE, Board, Box
from pylife.engine.surface import Surface
from pylife.play.game import Game
from pylife.ui.board.camera import Camera
from pylife.ui.toolkit.rect import Rect

_SMALLEST_CLEAR_CELL = 2.0  # points; where the whole board would make cells smaller, only the live ones are shown
_SCREEN_CELL = 12  # points
_COAST_FADES_IN = 0.25  # seconds
_SLOWEST_COAST = 30.0  # points a second


class Framing:
    def __init__(self, game: Game) -> None:
        self.camera = Camera()
        self.velocity = (0.0, 0.0)  # points a second, while the board coasts after a fling
        self._game = game

    def place(self, view: Rect) -> None:
        """Say in which part of the screen the board is seen."""
        world = self._game.world
        self.camera.is_hexagonal = world.rule.is_hexagonal
        self.camera.frame(view, world.board, world.bounds if world.board.is_endless else NOWHERE)

    def screen_board(self, surface: Surface) -> Board:
        """A board of the window's shape."""
        width, height = (max(1, round(side / _SCREEN_CELL)) for side in self.camera.view[2:])
        return Board((width, height), surface)

    def show_everything(self) -> None:
        world, self.velocity = self._game.world, (0, 0)
        self.camera.fit(self._whole_board())
        if self.camera.zoom < _SMALLEST_CLEAR_CELL and not world.is_empty:
            self.camera.fit(self._around_cells())

    def fit(self) -> None:
        """The whole board; pressed again, only the live cells."""
        board = self._whole_board()
        shows_board = self.camera.fitted != board or self._game.world.is_empty
        self.camera.fit(board if shows_board else self._around_cells())

    def bring_into_view(self) -> None:
        """After a leap in time, which may have left the cells out of sight or too small to see."""
        seen, cells = self.camera.cells_in(self.camera.view), self._game.world.bounds
        is_a_speck = self.camera.zoom < _SMALLEST_CLEAR_CELL and seen.area > 400 * cells.area
        has_outgrown = self.camera.fitted and not seen.holds(cells)
        if cells.area and (not seen.overlap(cells).area or is_a_speck or has_outgrown):
            self.show_everything()

    def toggle_following(self) -> None:
        self.camera.is_following ^= True
        if self.camera.is_following:
            self.fit()

    def coast(self, seconds: float) -> bool:
        """True while the board moves."""
        if math.hypot(*self.velocity) < _SLOWEST_COAST:
            return False
        (across, down), kept = self.velocity, math.exp(-seconds / _COAST_FADES_IN)
        self.camera.pan(across * _COAST_FADES_IN * (1 - kept), down * _COAST_FADES_IN * (1 - kept))
        self.velocity = across * kept, down * kept
        return True

    def follow(self, seconds: float) -> bool:
        """Keep up with the cells, if Follow is on. True while the camera moves."""
        camera, world = self.camera, self._game.world
        camera.is_following &= world.board.is_endless
        is_free = camera.is_following and world.population and not (self._game.is_held or self._game.feed)
        return bool(is_free) and camera.follow(self._whole_board(), seconds)

    def _whole_board(self) -> Box:
        """Or, where it is endless, as far as the cells go."""
        board = self._game.world.board
        return board.around(self._around_cells() if board.is_endless else NOWHERE)

    def _around_cells(self) -> Box:
        bounds, board = self._game.world.bounds, self._game.world.board.box
        roomy = bounds.grown(max(bounds.width, bounds.height) // 8 + 12)
        return roomy.overlap(board) if board else roomy
