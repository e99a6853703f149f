"""What gestures on the board do."""

from pylife.engine.geometry import Box
from pylife.ui.gestures import DragEnd, DragStart, DragTo, Intent, Pan, Tap, Zoom
from pylife.ui.session import Session
from pylife.ui.shapes import Spot
from pylife.ui.tools import Stroke

_FARTHEST_FOR_DRAWING = 1 / 4  # points to a cell


def obey(session: Session, intent: Intent) -> None:
    match intent:
        case Pan(dx, dy):
            session.camera.pan(dx, dy)
        case Zoom(spot, factor):
            session.camera.zoom_about(spot, factor)
        case Tap() if session.panel:
            session.close_panel()
        case Tap(spot) if _can_draw(session):
            _toggle(session, spot)
        case DragStart(spot) if _can_draw(session):
            cell = session.camera.cell_at(spot)
            session.stroke = Stroke(cell, alive=not session.world.is_alive(*cell))
        case DragTo(spot) if session.stroke and _can_draw(session):
            session.stroke.extend_to(session.camera.cell_at(spot))
        case DragEnd(is_kept) if session.stroke:
            if is_kept:
                session.game.paint(session.stroke.cells, session.stroke.alive)
            session.stroke = None
    session.game.is_held = session.stroke is not None


def _can_draw(session: Session) -> bool:
    if session.camera.zoom < _FARTHEST_FOR_DRAWING:
        session.say("The cells are too small to draw on from here. Zoom in first.")
    return session.camera.zoom >= _FARTHEST_FOR_DRAWING


def _toggle(session: Session, spot: Spot) -> None:
    x, y = session.camera.cell_at(spot)
    if session.world.board.holds(Box(x, y, 1, 1)):
        session.game.toggle(x, y)
