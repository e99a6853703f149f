"""The player's preferences."""

from dataclasses import dataclass

from pylife.ui.pictures import View


@dataclass
class Settings:
    view: View | None = None  # until the player chooses, each kind of board has its usual one
    shows_ghosts: bool = True
