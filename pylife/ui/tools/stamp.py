"""The stamp: a pattern that floats over the board until it is placed.

Its changes wait their turn among the game's, so that quick presses on a large one are done in order.
"""

from collections.abc import Callable

from pylife.engine.cells import Cells, Point
from pylife.engine.geometry import Box
from pylife.engine.hashlife.quadtree import listed_cells
from pylife.engine.plane.grid import Plane
from pylife.engine.turns import Turn
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats.pattern import Pattern
from pylife.rules.spelling import titled
from pylife.text import compact, printable
from pylife.ui.session import Session
from pylife.ui.tools.tool import Floating


def pick_up(session: Session, read: Callable[[], Pattern]) -> None:
    middle = session.camera.cell_at(session.camera.view.centre)

    def work(_: object) -> tuple[Pattern, Floating]:
        pattern = read()
        cells = listed_cells(pattern.cells)
        return pattern, _floating(session, cells, _around(middle, cells.bounds))

    def done(result: tuple[Pattern, Floating]) -> None:
        session.close_panel()
        session.hand.let_go()
        pattern, session.hand.stamp = result
        notices = ["Drag it into place, turn it, and press Place.", *pattern.notices]
        if pattern.rule != session.world.rule:
            notices.append(f"It was made for another rule, {printable(titled(pattern.rule), 60)}.")
        session.say(" ".join(notices))

    session.game.in_turn(work, done)


def centre_on(session: Session, cell: Point) -> None:
    if stamp := session.hand.stamp:
        session.hand.stamp = stamp._replace(place=session.world.board.pushed_inside(_around(cell, stamp.place)))


def nudge(session: Session, dx: int, dy: int) -> None:
    if stamp := session.hand.stamp:
        session.hand.stamp = stamp._replace(place=session.world.board.pushed_inside(stamp.place.moved(dx, dy)))


def turn(session: Session, how: Turn) -> None:
    def turned(stamp: Floating) -> Floating:
        place = how.of_box(stamp.place)
        return _floating(session, how.of_cells(stamp.grid.cells(), stamp.source, place), place)

    _change(session, turned)


def advance(session: Session) -> None:
    """By a generation, since how two gliders meet depends on their phases."""

    def later(stamp: Floating) -> Floating:
        cells = World(stamp.grid, session.world.rule, session.world.generation).leapt(1).grid.cells()
        return _floating(session, cells, cells.bounds.moved(*stamp.place[:2]))

    _change(session, later)


def place(session: Session) -> None:
    stamp = session.hand.stamp  # kept, in case Done is pressed before its turn comes

    def stamped(world: World) -> World:
        if stamp is None:
            return world
        if not world.board.holds(stamp.place):
            raise LifeError("The stamp does not fit on this board.")
        return world.edited(stamp.grid.cells().moved_to(*stamp.place[:2]), alive=True)

    def take(_: None) -> None:
        nonlocal stamp
        stamp = session.hand.stamp or stamp

    session.game.in_turn(lambda _: None, take)
    session.game.edit(stamped, then=lambda: session.say("Placed. Drag the stamp on to place another, or press Done."))


def _change(session: Session, change: Callable[[Floating], Floating]) -> None:
    def done(stamp: Floating | None) -> None:
        session.hand.stamp = session.hand.stamp and stamp

    session.game.in_turn(lambda _: (stamp := session.hand.stamp) and change(stamp), done)


def _around(middle: Point, size: Box) -> Box:
    return Box(middle[0] - size.width // 2, middle[1] - size.height // 2, size.width, size.height)


def _floating(session: Session, cells: Cells, place: Box) -> Floating:
    board = session.world.board
    if not cells:
        raise LifeError("That would leave no live cells to stamp.")
    if not board.has_room_for(place):
        size = f"{compact(place.width)} × {compact(place.height)}"
        raise LifeError(f"The stamp would be {size}, too big for the {board.title} board.")
    cells = cells.moved_to(0, 0)
    return Floating(Plane.of(cells), cells.bounds, board.pushed_inside(place))
