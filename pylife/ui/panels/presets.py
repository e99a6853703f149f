"""Rules worth trying, from assets/rules.toml, each with a picture of what it makes of a soup."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from pylife.engine.geometry import Board
from pylife.engine.surface import Surface
from pylife.jobs.threads import Jobs
from pylife.play.game import Game
from pylife.play.loading import random_world
from pylife.render.pictures import Layer, colour_layer
from pylife.render.theme import DARK
from pylife.rules.names import Preset, presets
from pylife.rules.parsing import parse_rule
from pylife.rules.rule import Rule
from pylife.ui.actions.rule_changes import RuleChanger
from pylife.ui.toolkit.commands import Command, option
from pylife.ui.toolkit.panel import Panel
from pylife.ui.toolkit.sheet import Sheet
from pylife.ui.toolkit.typography import CAPTION
from pylife.ui.toolkit.widgets import Picture, Plate

_PICTURED = Board((32, 22), Surface.TORUS)
_GENERATIONS = 24


class Gallery:
    """The presets as tiles. It outlives the panels, so each picture is made once."""

    def __init__(self, game: Game, rules: RuleChanger, jobs: Jobs) -> None:
        self._game, self._rules, self._jobs = game, rules, jobs
        self._pictures: dict[Preset, Layer] = {}

    def make_pictures(self, shown: Sequence[Preset]) -> None:
        if missing := [preset for preset in shown if preset not in self._pictures]:
            self._jobs.start(lambda _: {preset: _picture(preset) for preset in missing}, self._pictures.update)

    def fill(self, sheet: Sheet, shown: Sequence[Preset], narrowest: float) -> None:
        for preset, tile in zip(shown, sheet.tiles(len(shown), narrowest, 104, gap=6), strict=True):
            rule, place = rule_of(preset), tile.trimmed(5, 5, 5, 28)
            use = option(
                f"preset/{preset.name}", preset.name, rule == self._game.world.rule, partial(self._rules.use, rule)
            )
            sheet.blank_button(tile, use)
            sheet.add(Plate(place, DARK.board, 8))
            if picture := self._pictures.get(preset):
                sheet.add(Picture(place.inset(2, 2), picture))
            sheet.label(tile.trimmed(2, tile.height - 28, 2, 2), preset.name, CAPTION, align=0.5)


class PresetsPanel(Panel):
    title = "Rules to try"

    def __init__(self, gallery: Gallery, game: Game, back: Command) -> None:
        super().__init__()
        self._gallery, self._game, self._back = gallery, game, back
        gallery.make_pictures(presets())

    def header_commands(self) -> list[Command]:
        return [self._back]

    def fill(self, sheet: Sheet) -> None:
        preset = preset_for(self._game.world.rule)
        sheet.summary(
            preset.about if preset else "Your cells stay. Press Random to see a rule on a fresh board.", lines=2
        )
        self._gallery.fill(sheet, presets(), narrowest=116)


@cache
def rule_of(preset: Preset) -> Rule:
    return parse_rule(preset.spelling)


def preset_for(rule: Rule) -> Preset | None:
    return next((preset for preset in presets() if rule_of(preset) == rule), None)


def _picture(preset: Preset) -> Layer:
    world = random_world(_PICTURED, rule_of(preset), np.random.default_rng(3)).coloured(True).leapt(_GENERATIONS)
    return colour_layer(world, _PICTURED.box or world.bounds, 0, DARK, shows_ghosts=False)
