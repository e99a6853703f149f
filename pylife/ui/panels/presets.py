"""Rules worth trying, from assets/rules.toml."""

import tomllib
from functools import cache, partial
from typing import NamedTuple

from pylife.play.game import Game
from pylife.resources import asset
from pylife.rules.parsing import parse_rule
from pylife.rules.rule import Rule
from pylife.ui.actions.rule_changes import RuleChanger
from pylife.ui.toolkit.commands import Command, option
from pylife.ui.toolkit.panel import Panel
from pylife.ui.toolkit.sheet import Sheet
from pylife.ui.toolkit.widgets import Action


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

    def __init__(self, game: Game, rules: RuleChanger, edit_rule: Action) -> None:
        super().__init__()
        self._game, self._rules, self._edit_rule = game, rules, edit_rule

    def fill(self, sheet: Sheet) -> None:
        sheet.buttons(Command("edit", "Edit the rule", self._edit_rule, "rule"))
        sheet.note("Your cells stay. Press Random to see what a rule does with a fresh board.")
        for preset in presets():
            use = option(
                f"preset/{preset.name}",
                preset.name,
                preset.rule == self._game.world.rule,
                partial(self._rules.use, preset.rule),
            )
            sheet.card(use, preset.spelling, preset.about)
