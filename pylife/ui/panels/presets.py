"""Rules worth trying, from assets/rules.toml."""

import tomllib
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from pylife.resources import asset
from pylife.rules.parsing import parse_rule
from pylife.rules.rule import Rule
from pylife.ui.panels import rule_changes
from pylife.ui.session import Session
from pylife.ui.toolkit.sheet import Choice, Panel, Sheet


class Preset(NamedTuple):
    name: str
    spelling: str
    about: str
    rule: Rule


@cache
def presets() -> list[Preset]:
    entries = tomllib.loads(asset("rules.toml").read_text("utf-8"))["preset"]
    return [Preset(entry["name"], entry["rule"], entry["about"], parse_rule(entry["rule"])) for entry in entries]


class PresetsPanel(Panel):
    title = "Rules to try"

    def __init__(self, session: Session, rule_panel: Callable[[], Panel]) -> None:
        super().__init__()
        self._session, self._rule_panel = session, rule_panel

    def fill(self, sheet: Sheet) -> None:
        session = self._session
        sheet.buttons(Choice("Edit the rule", lambda: session.open(self._rule_panel()), "rule"))
        sheet.note("Your cells stay. Press Random to see what a rule does with a fresh board.")
        for preset in presets():
            use = partial(rule_changes.use, session, preset.rule)
            sheet.card(preset.name, preset.spelling, preset.about, use, preset.rule == session.world.rule)
