"""The top bar: the generation, the population and the state of the run, in plain words."""

import re

from pylife.engine.world import World
from pylife.play.game import Game
from pylife.render.pictures import View
from pylife.rules.spelling import titled
from pylife.text import compact
from pylife.ui.actions.running import fate_in_words
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import Style
from pylife.ui.toolkit.typography import BODY, SMALL, STRONG, TITLE, Font, shortened
from pylife.ui.toolkit.widgets import Label, Widget

_LEAST_FOR_SETTING = 330  # points; with less room, the rule and board go on a second line


def state_in_words(game: Game, view: View) -> str:
    fate = fate_in_words(game.world)
    if game.tasks.slow_task and game.is_busy:
        return "Working…"
    if game.world.fate.halts:
        return fate
    if game.tasks.slow_task and game.speed.power:
        return f"Jumping, now at {compact(max(game.world.generation, game.tasks.generation_reached), 9)}"
    parts = (
        ("Waiting for you" if game.is_held else "Running") if game.is_playing else "Paused",
        fate,
        _why_no_colours(game) if view is View.COLOUR else "",
    )
    return " · ".join(part for part in parts if part)


def _why_no_colours(game: Game) -> str:
    world = game.world
    if game.speed.power:
        return "No colours at this speed"
    if not world.grid.can_colour(1):
        return "No colours at this size"
    has_run_without = not world.is_coloured and world.generation > game.state.starts[0].world.generation
    return "No colours until the next step" if has_run_without else ""


def setting_in_words(world: World, rule_length: int) -> str:
    rule, board = titled(world.rule), world.board
    parts = [rule if len(rule) <= rule_length else rule[: rule_length - 1] + "…", board.title.capitalize()]
    if (steps := len(world.rule.steps)) > 1:
        parts.insert(0, f"Next: step {world.generation % steps + 1:,} of {steps:,}")
    if board.size:
        parts.append("Edges wrap" if board.surface.joins_edges else "Edges do not wrap")
    return "  ·  ".join(parts)


def status_bar(game: Game, view: View, bar: Rect, style: Style) -> list[Widget]:
    world, theme, measure = game.world, style.theme, style.measure
    digits = 15 if bar.width > 1000 else 9
    figures: list[tuple[str, Font, float]] = [
        ("Generation", BODY, 8),
        (compact(world.generation, digits), TITLE, 22),
        ("Population", BODY, 8),
        (compact(world.population, digits), TITLE, 22),
    ]
    # Numbers get room for three digits at least, and all digits are equally wide, so the line does not jitter.
    widths = [measure(re.sub("[0-9]", "0", text).ljust(3, "0"), font) + gap for text, font, gap in figures]
    state = state_in_words(game, view)
    room = bar.width - sum(widths) - measure(state, STRONG) - 24
    first, second = (
        (bar, None) if room > _LEAST_FOR_SETTING else (bar.trimmed(bottom=18), bar.trimmed(top=34, bottom=4))
    )

    widgets: list[Widget] = []
    for (text, font, _), width in zip(figures, widths, strict=True):
        widgets.append(Label(first._replace(width=width), text, theme.text if font.is_bold else theme.quiet, font))
        first = first.trimmed(left=width)
    if second and room < -24:
        first, second = (
            second._replace(width=measure(state, STRONG)),
            second.trimmed(left=measure(state, STRONG) + 16),
        )
    widgets.append(Label(first, state, theme.warning if world.fate.halts else theme.accent, STRONG))
    place, font = (second, SMALL) if second else (bar.trimmed(left=bar.width - room), BODY)
    setting = shortened(setting_in_words(world, max(16, int(place.width - 300) // 10)), font, place.width, measure)
    return [*widgets, Label(place, setting, theme.quiet, font, align=0 if second else 1)]
