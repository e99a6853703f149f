"""What a drag on the board does, with each tool."""

from pylife.engine.cells import Cells, Point
from pylife.engine.geometry import Box
from pylife.ui.session import Session
from pylife.ui.tools import selection
from pylife.ui.tools.tool import Floating, line_between

_LONGEST_LINE = 50_000  # cells; a pointer that seems to have gone further has had the view moved under it


class Stroke:
    """Cells all set, or all cleared, so going back over them changes nothing."""

    def __init__(self, session: Session, start: Point) -> None:
        self.alive = not session.world.is_alive(*start)
        self._session, self._end = session, start
        self._pieces = [Cells.of([start])]

    @property
    def cells(self) -> Cells:
        self._pieces = [Cells.union(self._pieces)]
        return self._pieces[0]

    def extend_to(self, cell: Point) -> None:
        if max(abs(cell[0] - self._end[0]), abs(cell[1] - self._end[1])) < _LONGEST_LINE:
            self._pieces.append(line_between(self._end, cell))
            self._end = cell

    def finish(self) -> None:
        board = self._session.world.board.box
        if cells := self.cells.inside(board) if board else self.cells:
            self._session.game.paint(cells, self.alive)

    def abandon(self) -> None:
        pass


class Marquee:
    def __init__(self, session: Session, start: Point) -> None:
        self._session, self._start, self._before = session, Box(*start, 1, 1), session.hand.selection

    def extend_to(self, cell: Point) -> None:
        box = self._start.joined(Box(*cell, 1, 1))
        box = box.overlap(self._session.world.board.box or box)
        self._session.hand.selection = box if box.area else None

    def finish(self) -> None:
        self._session.hand.overlap = None
        if self._session.hand.selection:
            self._session.game.pause()  # or the cells would leave the box before anything was done to them
            self._session.dismiss_toast()

    def abandon(self) -> None:
        self._session.hand.selection = self._before


class Move:
    """Of the selection, with its cells."""

    def __init__(self, session: Session, start: Point, selection: Box) -> None:
        self._session, self._start = session, start
        overlap = session.hand.overlap_in(session.world)
        self.floating = Floating(overlap.own if overlap else session.world.grid, selection, selection)

    def extend_to(self, cell: Point) -> None:
        place = self.floating.source.moved(cell[0] - self._start[0], cell[1] - self._start[1])
        self.floating = self.floating._replace(place=self._session.world.board.pushed_inside(place))

    def finish(self) -> None:
        selection.move(self._session, self.floating.source, self.floating.place)

    def abandon(self) -> None:
        pass


class Carry:
    """Of the stamp."""

    def __init__(self, session: Session, start: Point, place: Box) -> None:
        self._session, self._start, self._first_place = session, start, place

    def extend_to(self, cell: Point) -> None:
        if stamp := self._session.hand.stamp:
            moved = self._first_place.moved(cell[0] - self._start[0], cell[1] - self._start[1])
            place = self._session.world.board.pushed_inside(Box(*moved[:2], *stamp.place[2:]))
            self._session.hand.stamp = stamp._replace(place=place)

    def finish(self) -> None:
        pass

    def abandon(self) -> None:
        self.extend_to(self._start)
