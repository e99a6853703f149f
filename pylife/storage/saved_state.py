"""What is kept from one start to the next, and its form as JSON."""

from __future__ import annotations

import math
from dataclasses import asdict, fields
from fractions import Fraction
from typing import Any, NamedTuple

from pylife.engine.geometry import INFINITE, Box
from pylife.formats.reader import read_text
from pylife.formats.writer import WRITERS
from pylife.play.loading import Loaded, pattern_of, place
from pylife.play.pace import JUMPS, SPEEDS, Speed
from pylife.render.pictures import View
from pylife.storage.settings import MEMORY_CHOICES, Settings
from pylife.ui.board.camera import CLOSEST, Outlook

_SPEEDS = {(None if math.isinf(speed.per_second) else speed.per_second, speed.power): speed for speed in SPEEDS + JUMPS}


class Keepsake(NamedTuple):
    board: Loaded
    start: Loaded  # where Reset goes
    outlook: Outlook
    speed: Speed
    settings: Settings
    earlier: tuple[str, ...]  # links to the boards that a file or a link displaced, oldest first

    def to_json(self, links: dict[Loaded, str]) -> dict[str, Any]:
        x, y, zoom, fitted = self.outlook
        return {
            "camera": {"x": str(x), "y": str(y), "zoom": zoom, "fitted": fitted},
            "speed": next(key for key, speed in _SPEEDS.items() if speed == self.speed),
            "settings": asdict(self.settings),
            "board": links[self.board],
            "start": None if self.start == self.board else links[self.start],
            "earlier": self.earlier,
        }

    @staticmethod
    def from_json(saved: dict[str, Any]) -> Keepsake:
        """Raises ValueError if anything is not as `to_json` would have written it."""
        try:
            camera = saved["camera"]
            x, y = (Fraction(*map(int, camera[axis].split("/"))) for axis in "xy")
            fitted = camera["fitted"] and Box(*map(int, camera["fitted"]))
            outlook = Outlook(x, y, max(1e-300, min(CLOSEST, float(camera["zoom"]))), fitted or None)
            speed, settings = _SPEEDS[tuple(saved["speed"])], _settings_from(saved["settings"])
            board = board_in(saved["board"])
            start = board if saved["start"] is None else board_in(saved["start"])
            return Keepsake(board, start, outlook, speed, settings, tuple(map(str, saved["earlier"])))
        except (LookupError, TypeError, AttributeError, ArithmeticError) as error:
            raise ValueError(error) from error


def link_to(board: Loaded) -> str:
    return WRITERS["link"](pattern_of(board.world, board.about))


def board_in(link: str) -> Loaded:
    return place(read_text(link), INFINITE)._replace(notices=())


def _settings_from(saved: dict[str, Any]) -> Settings:
    settings = Settings(**saved)
    settings.view = None if settings.view is None else View(settings.view)
    switches = [getattr(settings, field.name) for field in fields(Settings) if field.type is bool]
    if settings.memory_gigabytes not in MEMORY_CHOICES or not all(isinstance(each, bool) for each in switches):
        raise ValueError("a setting has a value that it cannot have")
    return settings
