"""The top bar: the generation, the population and the state of the run, in plain words."""

import re

from pylife.engine.fate import Fate
from pylife.engine.world import World
from pylife.render.pictures import View
from pylife.rules.spelling import titled
from pylife.text import compact
from pylife.ui.session import Session
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.typography import BODY, SMALL, STRONG, TITLE, Font, shortened
from pylife.ui.toolkit.widgets import Label, Widget

_LEAST_FOR_SETTING = 330  # points; with less room, the rule and board go on a second line


def fate_in_words(world: World) -> str:
    if world.fate is Fate.PERIOD_2 and world.verdict:
        return f"Repeats every 2 since {compact(world.verdict.generation)}"
    if world.fate is Fate.EXTINCT:
        return "Stopped: all cells died" if world.verdict else "The board is empty"
    return "Stopped: nothing changes" if world.fate is Fate.STILL else ""


def state_in_words(session: Session) -> str:
    game, fate = session.game, fate_in_words(session.world)
    if game.tasks.slow_task and game.is_busy:
        return "Working…"
    if session.world.fate.halts:
        return fate
    if game.tasks.slow_task and game.pace.speed_on(session.world.board).power:
        return f"Jumping, now at {compact(max(session.world.generation, game.tasks.generation_reached), 9)}"
    reason = session.view is View.COLOUR and _why_no_colours(session)
    parts = "Running" if game.is_playing else "Paused", fate, reason and f"No colours {reason}"
    return " · ".join(part for part in parts if part)


def _why_no_colours(session: Session) -> str:
    world, game = session.world, session.game
    if world.grid.can_jump and game.pace.speed.power:
        return "at this speed"
    if not world.grid.can_colour(1):
        return "at this size"
    has_run_without = not world.is_coloured and world.generation > game.state.starts_behind[0].generation
    return "until the next step" if has_run_without else ""


def setting_in_words(world: World, rule_length: int) -> str:
    rule, board = titled(world.rule), world.board
    parts = [rule if len(rule) <= rule_length else rule[: rule_length - 1] + "…", board.title.capitalize()]
    if (steps := len(world.rule.steps)) > 1:
        parts.insert(0, f"Next: step {world.generation % steps + 1:,} of {steps:,}")
    if board.size:
        parts.append("Edges wrap" if board.surface.joins_edges else "Edges do not wrap")
    return "  ·  ".join(parts)


def status_bar(session: Session, bar: Rect) -> list[Widget]:
    world, theme, measure = session.world, session.theme, session.host.measure
    digits = 15 if bar.width > 1000 else 9
    pieces: list[tuple[str, Font, float]] = [
        ("Generation", BODY, 8),
        (compact(world.generation, digits), TITLE, 22),
        ("Population", BODY, 8),
        (compact(world.population, digits), TITLE, 22),
    ]
    # Numbers get room for three digits at least, and all digits are equally wide, so the line does not jitter.
    widths = [measure(re.sub("[0-9]", "0", text).ljust(3, "0"), font) + gap for text, font, gap in pieces]
    state = state_in_words(session)
    room = bar.width - sum(widths) - measure(state, STRONG) - 24
    first, second = (
        (bar, None) if room > _LEAST_FOR_SETTING else (bar.trimmed(bottom=18), bar.trimmed(top=34, bottom=4))
    )

    widgets: list[Widget] = []
    for (text, font, _), width in zip(pieces, widths, strict=True):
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
