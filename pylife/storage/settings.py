"""The player's preferences."""

from dataclasses import dataclass

from pylife.engine.memory import GIGABYTE, USUAL_BUDGET
from pylife.render.pictures import View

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
