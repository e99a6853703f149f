"""What is kept from one start to the next, and its form as JSON."""

from __future__ import annotations

import math
from dataclasses import asdict, fields
from fractions import Fraction
from typing import Any, NamedTuple

from pylife.engine.geometry import Box
from pylife.render.pictures import View
from pylife.storage.settings import MEMORY_CHOICES, Settings


class Outlook(NamedTuple):
    """Where the camera is."""

    x: Fraction
    y: Fraction
    zoom: float
    fitted: Box | None


class SavedState(NamedTuple):
    """Boards are kept as links."""

    board: str
    start: str  # where Reset goes
    earlier: tuple[str, ...]  # the boards that a file or a link displaced, oldest first
    outlook: Outlook
    speed: tuple[float, int]  # strides a second, and the power of two that a stride is
    settings: Settings

    def to_json(self) -> dict[str, Any]:
        (x, y, zoom, fitted), (per_second, power) = self.outlook, self.speed
        return {
            "camera": {"x": str(x), "y": str(y), "zoom": zoom, "fitted": fitted},
            "speed": (None if math.isinf(per_second) else per_second, power),
            "settings": asdict(self.settings),
            "board": self.board,
            "start": None if self.start == self.board else self.start,
            "earlier": self.earlier,
        }

    @staticmethod
    def from_json(saved: dict[str, Any]) -> SavedState:
        """Raises ValueError if anything is not as `to_json` would have written it."""
        try:
            camera, (per_second, power) = saved["camera"], saved["speed"]
            x, y = (Fraction(*map(int, camera[axis].split("/"))) for axis in "xy")
            fitted = camera["fitted"] and Box(*map(int, camera["fitted"]))
            outlook = Outlook(x, y, float(camera["zoom"]), fitted or None)
            board, start = str(saved["board"]), str(saved["start"] or saved["board"])
            speed, earlier = (per_second or math.inf, power), tuple(map(str, saved["earlier"]))
            return SavedState(board, start, earlier, outlook, speed, _settings_from(saved["settings"]))
        except (LookupError, TypeError, AttributeError, ArithmeticError) as error:
            raise ValueError(error) from error


def _settings_from(saved: dict[str, Any]) -> Settings:
    settings = Settings(**saved)
    settings.view = None if settings.view is None else View(settings.view)
    switches = [getattr(settings, field.name) for field in fields(Settings) if field.type is bool]
    if settings.memory_gigabytes not in MEMORY_CHOICES or not all(isinstance(each, bool) for each in switches):
        raise ValueError("a setting has a value that it cannot have")
    return settings
