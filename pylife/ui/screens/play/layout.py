"""Where everything on the play screen goes, in a window of any shape."""

from typing import NamedTuple

from pylife.play.game import Game
from pylife.storage.settings import Settings
from pylife.ui.screens.play import graph, speed
from pylife.ui.screens.play.status import status_bar
from pylife.ui.toolkit.commands import Command, Commands
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import GAP, Style
from pylife.ui.toolkit.typography import CAPTION, Measure
from pylife.ui.toolkit.widgets import FINGER, Look, Plate, Widget

# The ids of the commands in each group of buttons.
_TRANSPORT = ("reset", "back", "play", "step")
_ACTIONS = ("random", "clear", "explore", "paste", "share", "rule", "colours", "board", "more")
_TOOLS = ("tap", "draw", "select", "explain")
_VIEW = ("undo", "redo", "fit", "fullscreen", "help")

_MARGIN = 16
_TOP_BAR = 60
_BUTTON = 56  # the height of a button in a bar
_RAIL = 80
_ONE_ROW_FROM = 1240  # points of width
_PANEL_WIDTH = 440


class Regions(NamedTuple):
    top_bar: Rect
    bottom_bar: Rect
    stage: Rect  # where the board is painted, partly under rails and panels
    view: Rect  # the part of the stage that no rail or panel covers
    rails: list[tuple[Rect, tuple[str, ...]]]  # those that the panel does not hide, each with its commands
    panel: Rect

    @property
    def clear(self) -> Rect:
        """Where a card or a message may float."""
        return self.view if self.view.width > 360 else self.stage


def regions(window: Rect, has_panel: bool) -> Regions:
    width, height = window.width, window.height
    bar_height = FINGER + _rows_of_buttons(width) * (_BUTTON + GAP) + 2
    bar = Rect(0, height - bar_height, width, bar_height)
    stage = Rect(0, _TOP_BAR, width, bar.top - _TOP_BAR)
    rails: list[tuple[Rect, tuple[str, ...]]]
    if width >= height:
        left, right = (Rect(x, stage.top, _RAIL, stage.height) for x in (_MARGIN, width - _MARGIN - _RAIL))
        rails = [(_upright_rail(space, len(ids)), ids) for space, ids in ((left, _TOOLS), (right, _VIEW))]
        view = stage.trimmed(left.right + 12, 4, width - right.left + 12, 12)
        panel = Rect(width - _PANEL_WIDTH - GAP, stage.top, _PANEL_WIDTH, stage.height - GAP)
        if has_panel:
            view, rails = view.trimmed(right=view.right - panel.left + 12), rails[:1]
    else:
        strip = Rect(_MARGIN, stage.bottom - _BUTTON - 2 * GAP, width - 2 * _MARGIN, _BUTTON + GAP)
        rails = [(_flat_rail(strip, len(ids), align), ids) for align, ids in enumerate((_TOOLS, _VIEW))]
        view = stage.trimmed(12, 4, 12, stage.bottom - strip.top + 12)
        panel = stage.trimmed(GAP, stage.height * 0.3, GAP, GAP)
        if has_panel:
            view, rails = view.trimmed(bottom=view.bottom - panel.top + 12), []
    return Regions(Rect(0, 0, width, _TOP_BAR), bar, stage, view, rails, panel)


def bars(regions: Regions, commands: Commands, game: Game, settings: Settings, style: Style) -> list[Widget]:
    theme, bar = style.theme, regions.bottom_bar
    rows = bar.trimmed(_MARGIN, FINGER, _MARGIN, 10).rows(_rows_of_buttons(bar.width), GAP)
    widgets: list[Widget] = [Plate(regions.top_bar, theme.window), Plate(bar, theme.bar)]
    widgets += status_bar(game, settings.view_on(game.world.board), regions.top_bar.inset(20, 0), style)
    widgets += _bottom_bar(rows, commands, game, style)
    widgets.append(graph.timeline(game, bar._replace(height=FINGER).inset(GAP, 0)))
    for rail, ids in regions.rails:
        row, inner = [_flat(commands[id]) for id in ids], rail.inset(4, 4)
        places = inner.rows(len(row), 2) if rail.width == _RAIL else _side_by_side(row, inner, 0, style.measure)
        widgets += [Plate(rail, theme.bar, 16, theme.button), *_buttons(row, places)]
    return widgets


def _rows_of_buttons(width: float) -> int:
    return 1 if width >= _ONE_ROW_FROM else 2


def _upright_rail(space: Rect, buttons: int) -> Rect:
    return Rect.around(space.centre, space.width, min(buttons * 62 + 6, space.height - GAP))


def _flat_rail(strip: Rect, buttons: int, align: int) -> Rect:
    width = buttons * min(80, (strip.width - 3 * GAP) / len(_TOOLS + _VIEW)) + GAP
    return Rect(strip.left + (strip.width - width) * align, strip.top, width, strip.height)


def _flat(command: Command) -> Command:
    return command._replace(look=Look.FLAT) if command.look is Look.PLAIN else command


def _buttons(row: list[Command], places: list[Rect]) -> list[Widget]:
    return [command.at(place, is_stacked=True) for command, place in zip(row, places, strict=True)]


def _side_by_side(row: list[Command], space: Rect, gap: float, measure: Measure) -> list[Rect]:
    """Equal widths, except that a long label gets what it needs."""
    room = space.width - gap * (len(row) - 1)
    needs = [measure(command.label, CAPTION) + 8 for command in row]
    long = [need for need in needs if need > room / len(row)]
    usual = (room - sum(long)) / max(1, len(row) - len(long))
    places, left = [], space.left
    for need in needs:
        places.append(space._replace(left=left, width=need if need in long else usual))
        left = places[-1].right + gap
    return places


def _bottom_bar(rows: list[Rect], commands: Commands, game: Game, style: Style) -> list[Widget]:
    first, actions = rows[0], rows[-1]
    if len(rows) == 1:
        width = len(_ACTIONS) * (66 + GAP) - GAP
        actions, first = first.trimmed(left=first.width - width), first.trimmed(right=width + GAP)
    widgets: list[Widget] = []
    for id in _TRANSPORT:
        width = 96 if id == "play" else 64
        widgets += _buttons([commands[id]], [first._replace(width=width)])
        first = first.trimmed(left=width + GAP)
    widgets += speed.slider(game, first._replace(width=min(first.width, 340)) if len(rows) == 1 else first, style.theme)
    row = [commands[id] for id in _ACTIONS]
    return widgets + _buttons(row, _side_by_side(row, actions, GAP, style.measure))
