"""Where everything goes, in a window of any shape."""

from typing import NamedTuple

from pylife.ui import speed
from pylife.ui.commands import Command, commands
from pylife.ui.session import Session, Toast
from pylife.ui.shapes import Rect
from pylife.ui.sheet import GAP, Choice, Panel, Sheet
from pylife.ui.status import status_bar
from pylife.ui.typography import BODY, TITLE, wrapped
from pylife.ui.widgets import FINGER, Button, Look, Plate, Widget

_TRANSPORT = ("reset", "play", "step")
_ACTIONS = ("random", "clear", "patterns", "paste", "share", "rule", "colours", "board")
_TOOLS = ("tap", "draw")
_VIEW = ("fit", "fullscreen", "help")

_MARGIN = 16
_TOP_BAR = 60
_BUTTON = 56  # the height of a button in a bar
_RAIL = 80
_ONE_ROW_FROM = 1200  # points of width
_PANEL_WIDTH = 440
_PANEL_HEADER = 60


class Layout(NamedTuple):
    widgets: list[Widget]
    stage: Rect  # where the board is painted, partly under rails and panels
    view: Rect  # the part of the stage that nothing covers


def lay_out(session: Session, width: float, height: float) -> Layout:
    table, theme = commands(session), session.theme
    is_landscape = width >= height
    rows = 1 if width >= _ONE_ROW_FROM else 2
    bar_height = rows * (_BUTTON + GAP) + 12
    bar = Rect(0, height - bar_height, width, bar_height)
    stage = Rect(0, _TOP_BAR, width, bar.top - _TOP_BAR)

    tools, views = ([table[name] for name in names] for names in (_TOOLS, _VIEW))
    if is_landscape:
        left, right = (Rect(x, stage.top, _RAIL, stage.height) for x in (_MARGIN, width - _MARGIN - _RAIL))
        rails = [_upright_rail(session, left, tools), _upright_rail(session, right, views)]
        view = stage.trimmed(left.right + 12, 4, width - right.left + 12, 12)
    else:
        strip = Rect(_MARGIN, stage.bottom - _BUTTON - 2 * GAP, width - 2 * _MARGIN, _BUTTON + GAP)
        rails = [_flat_rail(session, strip, tools, align=0), _flat_rail(session, strip, views, align=1)]
        view = stage.trimmed(12, 4, 12, stage.bottom - strip.top + 12)

    covers = [widget for rail in rails for widget in rail]
    if panel := session.panel:
        if is_landscape:
            place = Rect(width - _PANEL_WIDTH - GAP, stage.top, _PANEL_WIDTH, stage.height - GAP)
            view, covers = view.trimmed(right=view.right - place.left + 12), rails[0]
        else:
            place = stage.trimmed(GAP, stage.height * 0.3, GAP, GAP)
            view, covers = view.trimmed(bottom=view.bottom - place.top + 12), []
        covers += _panel(session, panel, place)

    widgets: list[Widget] = [Plate(Rect(0, 0, width, _TOP_BAR), theme.window), Plate(bar, theme.bar)]
    widgets += status_bar(session, Rect(20, 0, width - 40, _TOP_BAR))
    widgets += _bottom_bar(session, bar.inset(_MARGIN, 10).rows(rows, GAP), table) + covers
    if session.toast:
        widgets += _toast(session, session.toast, view if view.width > 360 else stage)
    return Layout(widgets, stage, view)


def _buttons(row: list[Command], places: list[Rect], on_rail: bool = False) -> list[Widget]:
    buttons = [command.choice.at(place, is_stacked=True) for command, place in zip(row, places, strict=True)]
    for button in buttons:
        if on_rail and button.look is Look.PLAIN:
            button.look = Look.FLAT
    return list(buttons)


def _bottom_bar(session: Session, rows: list[Rect], table: dict[str, Command]) -> list[Widget]:
    first, actions = rows[0], rows[-1]
    if len(rows) == 1:
        width = len(_ACTIONS) * (68 + GAP) - GAP
        actions, first = first.trimmed(left=first.width - width), first.trimmed(right=width + GAP)
    widgets = _buttons([table[name] for name in _ACTIONS], actions.columns(len(_ACTIONS), GAP))
    for name in _TRANSPORT:
        width = 96 if name == "play" else 64
        widgets += _buttons([table[name]], [first._replace(width=width)])
        first = first.trimmed(left=width + GAP)
    slider = first.trimmed(left=GAP)
    return widgets + speed.slider(session, slider._replace(width=min(slider.width, 300)) if len(rows) == 1 else slider)


def _upright_rail(session: Session, space: Rect, row: list[Command]) -> list[Widget]:
    rail = Rect.around(space.centre, space.width, min(len(row) * 62 + 6, space.height - GAP))
    return [
        Plate(rail, session.theme.bar, 16),
        *_buttons(row, rail.inset(4, 4).rows(len(row), 2), on_rail=True),
    ]


def _flat_rail(session: Session, space: Rect, row: list[Command], align: float) -> list[Widget]:
    each = min(80, (space.width - 3 * GAP) / (len(_TOOLS) + len(_VIEW)))
    width = len(row) * each + GAP
    rail = Rect(space.left + (space.width - width) * align, space.top, width, space.height)
    return [
        Plate(rail, session.theme.bar, 16),
        *_buttons(row, rail.inset(4, 4).columns(len(row), 0), on_rail=True),
    ]


def _panel(session: Session, panel: Panel, place: Rect) -> list[Widget]:
    theme = session.theme
    body = place.trimmed(top=_PANEL_HEADER, bottom=GAP)

    def filled() -> Sheet:
        page = body.inset(_MARGIN, 0)._replace(top=body.top - panel.offset)
        sheet = Sheet(page, theme, session.host.measure, session.focus)
        panel.fill(sheet)
        panel.overflow = max(0, sheet.bottom - page.top - body.height)
        return sheet

    sheet = filled()
    if panel.offset > panel.overflow:  # the contents have shrunk
        panel.offset = panel.overflow
        sheet = filled()
    for widget in sheet.widgets:
        widget.clip, widget.scrolls = body, widget.scrolls or panel

    header = Sheet(place.trimmed(_MARGIN, 6, GAP), theme, session.host.measure, None)
    line = header.take(FINGER)
    header.label(line.trimmed(right=100), panel.title, TITLE)
    header.add(Choice("Close", session.close_panel, "close", Look.FLAT).at(line.trimmed(left=line.width - 92)))
    widgets = [Plate(place, theme.bar, 18, theme.button, scrolls=panel), *header.widgets, *sheet.widgets]
    if panel.overflow:
        length = max(32, body.height**2 / (body.height + panel.overflow))
        top = body.top + (body.height - length - GAP) * panel.offset / panel.overflow
        widgets.append(Plate(Rect(body.right - 9, top, 4, length), theme.line, 2, scrolls=panel))
    return widgets


def _toast(session: Session, toast: Toast, over: Rect) -> list[Widget]:
    theme, measure = session.theme, session.host.measure
    widest = min(720, over.width - 2 * GAP) - 36
    lines = wrapped(toast.text, BODY, widest, measure)
    width = max(measure(line, BODY) for line in lines) + 36
    rect = Rect(over.centre[0] - width / 2, over.top + 10, width, max(FINGER, len(lines) * BODY.line_height + 26))
    sheet = Sheet(rect, theme, measure, None)
    sheet.add(
        Button(rect, "Dismiss", session.dismiss_toast, look=Look.FLAT),
        Plate(rect, theme.button, 16, theme.warning if toast.is_warning else theme.line),
    )
    sheet.lines(Rect.around(rect.centre, widest, rect.height - 26), toast.text, align=0.5)
    return sheet.widgets
