"""The player's preferences."""

from dataclasses import dataclass

from pylife.engine.geometry import Board
from pylife.engine.memory import GIGABYTE, USUAL_BUDGET
from pylife.render.pictures import View
from pylife.render.theme import Theme, theme_for

MEMORY_CHOICES = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0)


@dataclass
class Settings:
    view: View | None = None  # until the player chooses, each kind of board has its usual one
    shows_ghosts: bool = True
    has_light_theme: bool = False
    has_safe_palette: bool = False
    has_larger_controls: bool = False
    limits_flashing: bool = False
    memory_gigabytes: float = USUAL_BUDGET / GIGABYTE

    @property
    def theme(self) -> Theme:
        return theme_for(self.has_light_theme, self.has_safe_palette)

    def view_on(self, board: Board) -> View:
        return self.view or View.usual_on(board)

    def theme_on(self, board: Board) -> Theme:
        """The colours of the board itself. The Colour view's dead cells are black in any theme."""
        return theme_for(self.has_light_theme and self.view_on(board) is not View.COLOUR, self.has_safe_palette)
