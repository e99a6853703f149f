"""What can be done to the selection."""

from collections.abc import Callable

from pylife.engine.cells import EMPTY, Cells, soup
from pylife.engine.geometry import MAX_SIDE, Box
from pylife.engine.turns import Turn
from pylife.engine.world import World
from pylife.formats.pattern import Pattern
from pylife.ui import stamping, transfer
from pylife.ui.session import Session


def move(session: Session, box: Box, place: Box) -> None:
    if place != box:
        _replace(session, box, place, lambda cells: cells.moved(place.left - box.left, place.top - box.top))


def turn(session: Session, box: Box, how: Turn) -> None:
    place = session.world.board.pushed_inside(how.of_box(box))
    if session.world.board.holds(place):
        _replace(session, box, place, lambda cells: how.of_cells(cells, box, place))
    else:
        session.complain("Turned, the selection would not fit on this board.")


def delete(session: Session, box: Box) -> None:
    _replace(session, box, box, lambda _: EMPTY)


def cut(session: Session, box: Box) -> None:
    # Only once the clipboard has the cells, so that a failure loses nothing.
    transfer.copy_rle(session, box, then=lambda: delete(session, box))


def fill(session: Session, box: Box) -> None:
    if box.area > MAX_SIDE**2:
        session.complain(f"That is too large to fill: the most is {MAX_SIDE:,} × {MAX_SIDE:,} cells.")
    else:
        random = session.random.spawn(1)[0]
        _replace(session, box, box, lambda _: soup(box, random))


def duplicate(session: Session, box: Box) -> None:
    world = session.world
    stamping.pick_up(session, lambda: Pattern(world.grid.cells(box), world.rule))


def _replace(session: Session, box: Box, place: Box, change: Callable[[Cells], Cells]) -> None:
    def replaced(world: World) -> World:
        cells = world.grid.cells(box)
        return world.edited(cells, alive=False).edited(change(cells), alive=True)

    if session.hand.selection == box:
        session.hand.selection = place
    session.game.edit(replaced)
