"""Where everything goes, in a window of any shape."""

from typing import NamedTuple

from pylife.ui.screens import overlays
from pylife.ui.screens.play import graph, speed
from pylife.ui.screens.play.command_table import Command, commands
from pylife.ui.screens.play.status import status_bar
from pylife.ui.session import Session
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import GAP
from pylife.ui.toolkit.typography import CAPTION, Measure
from pylife.ui.toolkit.widgets import FINGER, Look, Plate, Widget

_TRANSPORT = ("reset", "back", "play", "step")
_ACTIONS = ("random", "clear", "patterns", "paste", "share", "rule", "colours", "board", "more")
_TOOLS = ("tap", "draw", "select", "explain")
_VIEW = ("undo", "redo", "fit", "fullscreen", "help")

_MARGIN = 16
_TOP_BAR = 60
_BUTTON = 56  # the height of a button in a bar
_RAIL = 80
_ONE_ROW_FROM = 1240  # points of width
_PANEL_WIDTH = 440


class Layout(NamedTuple):
    widgets: list[Widget]
    stage: Rect  # where the board is painted, partly under rails and panels
    view: Rect  # the part of the stage that no rail or panel covers


def lay_out(session: Session, width: float, height: float) -> Layout:
    table, theme = commands(session), session.theme
    is_landscape = width >= height
    rows = 1 if width >= _ONE_ROW_FROM else 2
    bar_height = FINGER + rows * (_BUTTON + GAP) + 2
    bar = Rect(0, height - bar_height, width, bar_height)
    stage = Rect(0, _TOP_BAR, width, bar.top - _TOP_BAR)

    tools, views = ([table[name] for name in names] for names in (_TOOLS, _VIEW))
    if is_landscape:
        left, right = (Rect(x, stage.top, _RAIL, stage.height) for x in (_MARGIN, width - _MARGIN - _RAIL))
        rails = [_upright_rail(session, left, tools), _upright_rail(session, right, views)]
        view = stage.trimmed(left.right + 12, 4, width - right.left + 12, 12)
    else:
        strip = Rect(_MARGIN, stage.bottom - _BUTTON - 2 * GAP, width - 2 * _MARGIN, _BUTTON + GAP)
        rails = _flat_rails(session, strip, tools, views)
        view = stage.trimmed(12, 4, 12, stage.bottom - strip.top + 12)

    covers = [widget for rail in rails for widget in rail]
    if session.panel:
        if is_landscape:
            place = Rect(width - _PANEL_WIDTH - GAP, stage.top, _PANEL_WIDTH, stage.height - GAP)
            view, covers = view.trimmed(right=view.right - place.left + 12), rails[0]
        else:
            place = stage.trimmed(GAP, stage.height * 0.3, GAP, GAP)
            view, covers = view.trimmed(bottom=view.bottom - place.top + 12), []
        covers += overlays.panel(session, session.panel, place)

    widgets: list[Widget] = [Plate(Rect(0, 0, width, _TOP_BAR), theme.window), Plate(bar, theme.bar)]
    widgets += status_bar(session, Rect(20, 0, width - 40, _TOP_BAR))
    widgets += _bottom_bar(session, bar.trimmed(_MARGIN, FINGER, _MARGIN, 10).rows(rows, GAP), table)
    widgets += [graph.timeline(session, bar._replace(height=FINGER).inset(GAP, 0)), *covers]
    room = view if view.width > 360 else stage
    return Layout(widgets + overlays.card(session, table, room) + overlays.toast(session, room), stage, view)


def _buttons(row: list[Command], places: list[Rect], on_rail: bool = False) -> list[Widget]:
    buttons = [command.choice.at(place, is_stacked=True) for command, place in zip(row, places, strict=True)]
    for button in buttons:
        if on_rail and button.look is Look.PLAIN:
            button.look = Look.FLAT
    return list(buttons)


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


def _bottom_bar(session: Session, rows: list[Rect], table: dict[str, Command]) -> list[Widget]:
    first, actions = rows[0], rows[-1]
    if len(rows) == 1:
        width = len(_ACTIONS) * (66 + GAP) - GAP
        actions, first = first.trimmed(left=first.width - width), first.trimmed(right=width + GAP)
    widgets: list[Widget] = []
    for name in _TRANSPORT:
        width = 96 if name == "play" else 64
        widgets += _buttons([table[name]], [first._replace(width=width)])
        first = first.trimmed(left=width + GAP)
    widgets += speed.slider(session, first._replace(width=min(first.width, 340)) if len(rows) == 1 else first)
    row = [table[name] for name in _ACTIONS]
    return widgets + _buttons(row, _side_by_side(row, actions, GAP, session.host.measure))


def _upright_rail(session: Session, space: Rect, row: list[Command]) -> list[Widget]:
    rail = Rect.around(space.centre, space.width, min(len(row) * 62 + 6, space.height - GAP))
    return [
        Plate(rail, session.theme.bar, 16, session.theme.button),
        *_buttons(row, rail.inset(4, 4).rows(len(row), 2), on_rail=True),
    ]


def _flat_rails(session: Session, strip: Rect, tools: list[Command], views: list[Command]) -> list[list[Widget]]:
    each = min(80, (strip.width - 3 * GAP) / (len(tools) + len(views)))
    rails = []
    for align, row in enumerate((tools, views)):
        width = len(row) * each + GAP
        rail = Rect(strip.left + (strip.width - width) * align, strip.top, width, strip.height)
        places = _side_by_side(row, rail.inset(4, 4), 0, session.host.measure)
        rails.append([Plate(rail, session.theme.bar, 16, session.theme.button), *_buttons(row, places, on_rail=True)])
    return rails
