"""Rules worth trying, from assets/rules.toml."""

from functools import cache, partial

from pylife.play.game import Game
from pylife.rules.names import Preset, presets
from pylife.rules.parsing import parse_rule
from pylife.rules.rule import Rule
from pylife.ui.actions.rule_changes import RuleChanger
from pylife.ui.toolkit.commands import Command, option
from pylife.ui.toolkit.panel import Panel
from pylife.ui.toolkit.sheet import Sheet
from pylife.ui.toolkit.widgets import Action


@cache
def _preset_rules() -> dict[Preset, Rule]:
    return {preset: parse_rule(preset.spelling) for preset in presets()}


class PresetsPanel(Panel):
    title = "Rules to try"

    def __init__(self, game: Game, rules: RuleChanger, edit_rule: Action) -> None:
        super().__init__()
        self._game, self._rules, self._edit_rule = game, rules, edit_rule

    def fill(self, sheet: Sheet) -> None:
        sheet.buttons(Command("edit", "Edit the rule", self._edit_rule, "rule"))
        sheet.note("Your cells stay. Press Random to see what a rule does with a fresh board.")
        for preset, rule in _preset_rules().items():
            use = option(
                f"preset/{preset.name}", preset.name, rule == self._game.world.rule, partial(self._rules.use, rule)
            )
            sheet.card(use, preset.spelling, preset.about)
