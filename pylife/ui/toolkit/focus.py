"""Reaching every control by keyboard: Tab moves, Enter presses, and the arrows work a slider."""

from pylife.ui.session import Session
from pylife.ui.toolkit.widgets import Button, Control, Slider, TextBox, Widget

_NOTCHES = {"left": -1, "right": 1}


class Focus:
    """Controls are made afresh for each layout, so the one in focus is known by its name and its panel."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._key: tuple[str, bool] | None = None

    def clear(self) -> None:
        self._key = None

    def among(self, widgets: list[Widget]) -> Control | None:
        return self._key and next((control for control in _controls(widgets) if _key_of(control) == self._key), None)

    def press(self, key: str, widgets: list[Widget]) -> bool:
        """False if the key means nothing here."""
        control = self.among(widgets)
        if key in ("tab", "shift+tab"):
            self._move(list({_key_of(each): each for each in _controls(widgets)}.values()), 1 if key == "tab" else -1)
        elif key == "return" and isinstance(control, Button):
            if control.is_enabled:
                control.action()
        elif key in _NOTCHES and isinstance(control, Slider):
            control.nudge(_NOTCHES[key])
        else:
            return False
        return True

    def _move(self, controls: list[Control], step: int) -> None:
        keys = [_key_of(control) for control in controls]
        if self._key in keys:
            control = controls[(keys.index(self._key) + step) % len(keys)]
        else:  # start in the panel, if one is open
            control = next((each for each in controls if each.clip), controls[min(0, step)])
        self._key = _key_of(control)
        self._session.focus = control.field if isinstance(control, TextBox) else None
        if control.clip and self._session.panel:
            above, below = control.rect.top - control.clip.top, control.rect.bottom - control.clip.bottom
            self._session.panel.scroll_by(min(0, above - 8) or max(0, below + 8))


def _controls(widgets: list[Widget]) -> list[Control]:
    return [widget for widget in widgets if isinstance(widget, Control)]


def _key_of(control: Control) -> tuple[str, bool]:
    return control.name, control.clip is not None
