"""Preferences that are not about one board."""

from functools import partial

from pylife.ui.session import Session
from pylife.ui.settings import MEMORY_CHOICES
from pylife.ui.sheet import Panel, Sheet, option


class SettingsPanel(Panel):
    title = "Settings"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def fill(self, sheet: Sheet) -> None:
        settings = self._session.settings
        sheet.heading("Comfort")
        sheet.setting("Light theme", settings, "has_light_theme")
        sheet.setting("Colour-blind palette", settings, "has_safe_palette")
        sheet.setting("Larger controls", settings, "has_larger_controls")
        sheet.setting("Limit flashing", settings, "limits_flashing")
        sheet.note(
            "Controls grow as far as the window has room. With flashing limited, a run keeps its speed "
            "but the picture changes at most three times a second."
        )
        sheet.heading("Memory for the infinite board")
        sheet.button_grid(
            [
                option(
                    f"{size:g} GB",
                    size == settings.memory_gigabytes,
                    partial(setattr, settings, "memory_gigabytes", size),
                )
                for size in MEMORY_CHOICES
            ],
            narrowest=110,
        )
        sheet.note("A pattern that outgrows it pauses, and keeps its last generation.")
