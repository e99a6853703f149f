"""What any screen may lay over itself: the open panel, a tool's card, and the latest message."""

from pylife.ui.board.camera import Camera
from pylife.ui.toolkit.commands import Command
from pylife.ui.toolkit.messages import Messages
from pylife.ui.toolkit.panel import PanelSlot
from pylife.ui.toolkit.rect import Rect
from pylife.ui.toolkit.sheet import GAP, Sheet, Style, scrolling_column
from pylife.ui.toolkit.typography import BODY, STRONG, TITLE, wrapped
from pylife.ui.toolkit.widgets import FINGER, Action, Control, Face, Look, Plate, Veil, Widget
from pylife.ui.tools.tool import Card

_MARGIN = 16
_PANEL_HEADER = 60
_CARD_BUTTON = 58  # the least width
_CARD_WIDTH = 460  # the least, when it has a text


def panel(slot: PanelSlot, place: Rect, style: Style) -> list[Widget]:
    if (shown := slot.panel) is None:
        return []
    header = Sheet(place.trimmed(_MARGIN, 6, GAP), style)
    line = header.take(FINGER)
    header.label(line.trimmed(right=100), shown.title, TITLE)
    header.add(Command("close", "Close", slot.close, "close", Look.FLAT).at(line.trimmed(left=line.width - 92)))
    body = place.trimmed(top=_PANEL_HEADER, bottom=GAP)
    return [
        Plate(place, style.theme.bar, 18, style.theme.button, scroll=shown.scroll),
        *header.widgets,
        *scrolling_column("panel", body, _MARGIN, shown.scroll, style, shown.fill),
    ]


def veiled(widgets: list[Widget], window: Rect, tapped: Action) -> list[Widget]:
    """The widgets dimmed, and with no controls, behind something that must be dealt with first."""
    faces = [
        Face(widget.rect, widget, clip=widget.clip) if isinstance(widget, Control) else widget for widget in widgets
    ]
    return [*faces, Veil(window, tapped)]


def toast(messages: Messages, over: Rect, style: Style, align: float = 0) -> list[Widget]:
    """`align` runs from 0 (at the top) to 1 (at the bottom)."""
    (theme, measure), shown = style, messages.toast
    if shown is None:
        return []
    offer = shown.offer
    offer_width = measure(offer.label, STRONG) + 64 if offer else 0
    widest = min(720, over.width - 2 * GAP) - 36 - offer_width
    lines = wrapped(shown.text, BODY, widest, measure)
    width = max(measure(line, BODY) for line in lines) + 36 + offer_width
    height = max(FINGER + 2 * GAP if offer else FINGER, len(lines) * BODY.line_height + 26)
    rect = Rect(over.centre[0] - width / 2, over.top + 10 + (over.height - height - 20) * align, width, height)
    words, sheet = rect.trimmed(right=offer_width), Sheet(rect, style)
    sheet.blank_button(words, Command("dismiss", "Dismiss", messages.dismiss, look=Look.FLAT))
    sheet.add(Plate(rect, theme.button, 16, theme.warning if shown.is_warning else theme.line))
    sheet.lines(Rect.around(words.centre, widest, len(lines) * BODY.line_height), shown.text, align=0.5)
    if offer:
        place = Rect(words.right, rect.centre[1] - FINGER / 2, offer_width - GAP, FINGER)
        sheet.add(offer._replace(id="offer", look=Look.PRIMARY).at(place))
    return sheet.widgets


def card(shown: Card | None, camera: Camera, over: Rect, style: Style) -> list[Widget]:
    if shown is None:
        return []
    width = min(over.width, max(len(shown.commands) * 70 + 2 * GAP, _CARD_WIDTH if shown.text else 0))

    def filled(top: float) -> Sheet:
        page = Rect(over.centre[0] - width / 2, top, width, over.height).inset(GAP, GAP)
        sheet = Sheet(page, style)
        if shown.text:
            sheet.take(sheet.lines(sheet.take(0, gap=4).inset(GAP, 0), shown.text, align=0.5) + 2)
        if shown.progress is not None:
            sheet.progress(shown.progress)
        if shown.text:
            sheet.buttons(*shown.commands)
        else:
            rows = -(-len(shown.commands) * _CARD_BUTTON // int(page.width))
            across = -(-len(shown.commands) // rows)
            for first in range(0, len(shown.commands), across):
                sheet.buttons(*shown.commands[first : first + across], is_stacked=True, gap=4)
        return sheet

    height = filled(0).bottom
    would_cover = shown.subject and camera.rect_of(shown.subject).centre[1] + FINGER > over.bottom - height - GAP
    top = over.top + GAP if would_cover else over.bottom - height
    plate = Rect(over.centre[0] - width / 2, top, width, height)
    return [Plate(plate, style.theme.bar, 18, style.theme.line), *filled(top).widgets]
