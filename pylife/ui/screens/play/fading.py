"""The controls fade while a run is left alone."""

from pylife.ui.toolkit.motion import Motion
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.widgets import Veil, Widget, out_of_reach

_FADES_AFTER, _FADES_IN = 10.0, 0.8  # seconds


class Fading:
    def __init__(self, motion: Motion) -> None:
        self.is_faded = False
        self.left_alone = 0.0  # seconds
        self._motion, self._tween = motion, motion.start(0)

    def tick(self, seconds: float, may_fade: bool) -> bool:
        """True if there is anything new to show."""
        self.left_alone += seconds
        was_faded, self.is_faded = self.is_faded, may_fade and self.left_alone > _FADES_AFTER
        if self.is_faded and not was_faded:
            self._tween = self._motion.start(_FADES_IN)
        return self.is_faded != was_faded

    def applied_to(self, controls: list[Widget], window: Rect) -> list[Widget]:
        """While they are faded, a clear sheet takes the touch that brings them back, so that it changes nothing."""
        if not self.is_faded:
            return controls
        opacity = 1 - self._tween.progress
        faces = out_of_reach(controls) if opacity else []
        for face in faces:
            face.opacity = opacity
        return [*faces, Veil(window, lambda: None, opacity=0)]
