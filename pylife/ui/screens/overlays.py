"""What lies over the board: the open panel, the card of the tool in use, and the latest message."""

from pylife.ui.screens.play.cards import current_card
from pylife.ui.screens.play.command_table import Command
from pylife.ui.session import Session
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import GAP, Choice, Panel, Sheet
from pylife.ui.toolkit.typography import BODY, TITLE, wrapped
from pylife.ui.toolkit.widgets import FINGER, Button, Look, Plate, Widget

_MARGIN = 16
_PANEL_HEADER = 60
_CARD_BUTTON = 58  # the least width
_CARD_WIDTH = 460  # the least, when it has a text


def panel(session: Session, panel: Panel, place: Rect) -> list[Widget]:
    theme = session.theme
    body = place.trimmed(top=_PANEL_HEADER, bottom=GAP)

    def filled() -> Sheet:
        page = body.inset(_MARGIN, 0)._replace(top=body.top - panel.offset)
        sheet = Sheet(page, theme, session.host.measure, session.focus, body)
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


def toast(session: Session, over: Rect) -> list[Widget]:
    theme, measure, toast = session.theme, session.host.measure, session.toast
    if toast is None:
        return []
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


def card(session: Session, table: dict[str, Command], over: Rect) -> list[Widget]:
    if not (shown := current_card(session, table)):
        return []
    width = min(over.width, max(len(shown.choices) * 70 + 2 * GAP, _CARD_WIDTH * bool(shown.text)))

    def filled(top: float) -> Sheet:
        page = Rect(over.centre[0] - width / 2, top, width, over.height).inset(GAP, GAP)
        sheet = Sheet(page, session.theme, session.host.measure, None)
        if shown.text:
            sheet.take(sheet.lines(sheet.take(0, gap=4).inset(GAP, 0), shown.text, align=0.5) + 2)
        if shown.progress is not None:
            sheet.progress(shown.progress)
        if shown.text:
            sheet.buttons(*shown.choices)
        else:
            rows = -(-len(shown.choices) * _CARD_BUTTON // int(page.width))
            across = -(-len(shown.choices) // rows)
            for first in range(0, len(shown.choices), across):
                sheet.buttons(*shown.choices[first : first + across], is_stacked=True, gap=4)
        return sheet

    height = filled(0).bottom
    # It keeps out of the way of what it is about.
    is_on_top = (
        shown.subject is not None
        and session.camera.rect_of(shown.subject).centre[1] + FINGER > over.bottom - height - GAP
    )
    top = over.top + GAP if is_on_top else over.bottom - height
    plate = Rect(over.centre[0] - width / 2, top, width, height)
    return [Plate(plate, session.theme.bar, 18, session.theme.line), *filled(top).widgets]
