"""What gestures on the board do."""

from pylife.engine.geometry import Box
from pylife.ui.board.gestures import DragEnd, DragStart, DragTo, Intent, Pan, Pointer, Tap, Zoom
from pylife.ui.panels.findings import identify_object
from pylife.ui.session import Session
from pylife.ui.toolkit.rect import Spot
from pylife.ui.toolkit.widgets import FINGER
from pylife.ui.tools import stamp
from pylife.ui.tools.drags import Carry, Marquee, Move, Stroke
from pylife.ui.tools.tool import Drag, Tool

_FARTHEST_FOR_DRAWING = 1 / 4  # points to a cell


def drag_uses_tool(session: Session, pointer: Pointer, spot: Spot) -> bool:
    """Otherwise it pans."""
    hand = session.hand
    if hand.stamp:
        return pointer is Pointer.MOUSE or session.camera.rect_of(hand.stamp.place).inset(-FINGER, -FINGER).contains(
            spot
        )
    return hand.tool in (Tool.DRAW, Tool.SELECT) or (hand.tool is Tool.TAP and pointer is Pointer.MOUSE)


def obey(session: Session, intent: Intent) -> None:
    hand = session.hand
    match intent:
        case Pan(dx, dy):
            session.camera.pan(dx, dy)
        case Zoom(spot, factor):
            session.camera.zoom_about(spot, factor)
        case Tap(spot):
            _tap(session, spot)
        case DragStart(spot):
            hand.drag = _drag_from(session, spot)
        case DragTo(spot) if hand.drag:
            hand.drag.extend_to(session.camera.cell_at(spot))
        case DragEnd(is_kept) if hand.drag:
            drag, hand.drag = hand.drag, None
            drag.finish() if is_kept else drag.abandon()


def _tap(session: Session, spot: Spot) -> None:
    hand, cell = session.hand, session.camera.cell_at(spot)
    is_on_board = session.world.board.holds(Box(*cell, 1, 1))
    if session.panel and session.panel.takes_taps and is_on_board:
        identify_object(session, cell)
    elif session.panel:
        session.close_panel()
    elif hand.stamp:
        stamp.centre_on(session, cell)
    elif hand.tool is Tool.SELECT:
        hand.selection = hand.selection if hand.selection and hand.selection.holds(Box(*cell, 1, 1)) else None
    elif hand.tool is Tool.EXPLAIN:
        hand.explained = cell if is_on_board else None
        session.dismiss_toast()
    elif is_on_board and _can_draw(session):
        session.game.toggle(*cell)


def _drag_from(session: Session, spot: Spot) -> Drag | None:
    hand, cell = session.hand, session.camera.cell_at(spot)
    if hand.stamp:
        return Carry(session, cell, hand.stamp.place)
    if hand.tool is not Tool.SELECT:
        return Stroke(session, cell) if _can_draw(session) else None
    if hand.selection and session.camera.rect_of(hand.selection).inset(-6, -6).contains(spot):
        return Move(session, cell, hand.selection)
    return Marquee(session, cell)


def _can_draw(session: Session) -> bool:
    if session.camera.zoom < _FARTHEST_FOR_DRAWING:
        session.say("The cells are too small to draw on from here. Zoom in first.")
    return session.camera.zoom >= _FARTHEST_FOR_DRAWING
