"""Where the keyboard is aimed. Tab moves from control to control, Enter presses, and the arrows work a slider."""

from pylife.ui.toolkit.text_field import TextField
from pylife.ui.toolkit.widgets import Button, Control, Slider, TextBox, Widget

_NOTCHES = {"left": -1, "right": 1}


class Focus:
    def __init__(self) -> None:
        self.field: TextField | None = None  # the text being typed
        self._id: str | None = None  # of the control that Tab has reached

    def leave_control(self) -> None:
        self._id = None

    def among(self, widgets: list[Widget]) -> Control | None:
        return next((control for control in _controls(widgets) if control.id == self._id), None) if self._id else None

    def press(self, key: str, widgets: list[Widget]) -> bool:
        """False if the key means nothing here."""
        control = self.among(widgets)
        if key in ("tab", "shift+tab"):
            self._move(_controls(widgets), 1 if key == "tab" else -1)
        elif key == "return" and isinstance(control, Button):
            if control.is_enabled:
                control.action()
        elif key in _NOTCHES and isinstance(control, Slider):
            control.nudge(_NOTCHES[key])
        else:
            return False
        return True

    def _move(self, controls: list[Control], step: int) -> None:
        ids = [control.id for control in controls]
        if self._id in ids:
            control = controls[(ids.index(self._id) + step) % len(ids)]
        else:  # start in the panel, if one is open
            control = next((each for each in controls if each.clip), controls[min(0, step)])
        self._id = control.id
        self.field = control.field if isinstance(control, TextBox) else None
        if control.clip and control.scroll:
            above, below = control.rect.top - control.clip.top, control.rect.bottom - control.clip.bottom
            control.scroll.scroll_by(min(0, above - 8) or max(0, below + 8))


def _controls(widgets: list[Widget]) -> list[Control]:
    return [widget for widget in widgets if isinstance(widget, Control)]
