"""What can be done to the selection."""

from collections.abc import Callable

from pylife.engine.cells import EMPTY, Cells, soup
from pylife.engine.geometry import MAX_SIDE, Box
from pylife.engine.plane.grid import Plane
from pylife.engine.turns import Turn
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats.pattern import Pattern
from pylife.ui import transfer
from pylife.ui.session import Session
from pylife.ui.tools import stamp
from pylife.ui.tools.tool import Overlap


def move(session: Session, box: Box, place: Box) -> None:
    if place != box:
        _carry(session, box, place, lambda cells: cells.moved(place.left - box.left, place.top - box.top))


def turn(session: Session, box: Box, how: Turn) -> None:
    place = session.world.board.pushed_inside(how.of_box(box))
    if session.world.board.holds(place):
        _carry(session, box, place, lambda cells: how.of_cells(cells, box, place))
    else:
        session.complain("Turned, the selection would not fit on this board.")


def delete(session: Session, box: Box) -> None:
    _replace(session, box, lambda: EMPTY)


def cut(session: Session, box: Box) -> None:
    session.game.pause()
    copied = session.world

    def without(world: World) -> World:
        if world is not copied:
            raise LifeError("The board changed while the cells were being copied, so none were removed.")
        return world.edited(world.grid.cells(box), alive=False)

    # Only once the clipboard has the cells, so that a failure loses nothing.
    transfer.copy_rle(session, box, then=lambda: session.game.edit(without))


def fill(session: Session, box: Box) -> None:
    if box.area > MAX_SIDE**2:
        session.complain(f"That is too large to fill: the most is {MAX_SIDE:,} × {MAX_SIDE:,} cells.")
    else:
        random = session.random.spawn(1)[0]
        _replace(session, box, lambda: soup(box, random))


def duplicate(session: Session, box: Box) -> None:
    world = session.world
    stamp.pick_up(session, lambda: Pattern(world.grid.cells(box), world.rule))


def _replace(session: Session, box: Box, make: Callable[[], Cells]) -> None:
    session.game.edit(lambda world: world.edited(world.grid.cells(box), alive=False).edited(make(), alive=True))


def _carry(session: Session, box: Box, place: Box, change: Callable[[Cells], Cells]) -> None:
    hand = session.hand

    def carried(world: World) -> World:
        overlap = hand.overlap_in(world)
        cells = (overlap.own if overlap else world.grid).cells(box)
        beneath = overlap.beneath if overlap else world.edited(cells, alive=False)
        cells = change(cells)
        together = beneath.edited(cells, alive=True)
        hand.overlap = Overlap(Plane.of(cells), beneath, together) if beneath.grid.cells(place) else None
        return together

    if hand.selection == box:
        hand.selection = place
    session.game.edit(carried)
