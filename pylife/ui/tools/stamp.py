"""The stamp: a pattern that floats over the board until it is placed. It has no button; it is handed a pattern.

Its changes wait their turn among the game's, so that quick presses on a large one are done in order.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from pylife.engine.cells import Cells, Point
from pylife.engine.geometry import INFINITE, Board, Box
from pylife.engine.hashlife.quadtree import listed_cells
from pylife.engine.plane.grid import Plane
from pylife.engine.turns import Turn
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats.pattern import Pattern
from pylife.play.game import Game
from pylife.render.theme import Theme
from pylife.rules.rule import Rule
from pylife.rules.spelling import titled
from pylife.text import compact, printable
from pylife.ui.actions.viewing import ARROWS
from pylife.ui.board.camera import Camera
from pylife.ui.toolkit.commands import Command, Commands, by_id, key_only
from pylife.ui.toolkit.marks import Mark
from pylife.ui.toolkit.messages import Messages
from pylife.ui.toolkit.pointer import Pointer
from pylife.ui.toolkit.rect import Spot
from pylife.ui.toolkit.widgets import FINGER, Action, Look
from pylife.ui.tools.floating import Floating, turn_commands
from pylife.ui.tools.tool import Card, Drag, Tool

_CARD = ("turn", "mirror", "flip", "advance", "place")


@dataclass
class _Held:
    """Queued tasks refer to this, so a stamp is still placed if Done is pressed before its turn comes."""

    stamp: Floating
    age: int = 0  # generations that it has been advanced
    placed: Floating | None = None  # as it was when it was last placed


class StampTool(Tool):
    def __init__(self, game: Game, camera: Camera, messages: Messages, make_way: Action) -> None:
        """`make_way` is called when a pattern is picked up, to close the panel and empty the other tools."""
        self._game, self._camera, self._messages, self._make_way = game, camera, messages, make_way
        self._held: _Held | None = None

    @property
    def is_holding(self) -> bool:
        return self._held is not None

    def pick_up(self, read: Callable[[], Pattern]) -> None:
        middle = self._camera.cell_at(self._camera.view.centre)

        def work(board: Board, _: object) -> tuple[Pattern, Floating]:
            pattern = read()
            cells = listed_cells(pattern.cells)
            return pattern, _floating(board, cells, _around(middle, cells.bounds))

        def done(result: tuple[Pattern, Floating]) -> None:
            pattern, stamp = result
            self._make_way()
            self._held = _Held(stamp)
            notices = ["Drag it into place, turn it, and press Place.", *pattern.notices]
            if pattern.rule != self._game.world.rule:
                notices.append(f"It was made for another rule, {printable(titled(pattern.rule), 60)}.")
            self._messages.say(" ".join(notices))

        self._game.in_turn(lambda: self._game.world.board, work, done)

    def let_go(self) -> None:
        self._held = None

    def tap(self, cell: Point) -> None:
        if self._held:
            self._move_to(_around(cell, self._held.stamp.place)[:2])

    def takes_drag(self, pointer: Pointer, spot: Spot) -> bool:
        grip = self._held and self._camera.rect_of(self._held.stamp.place).inset(-FINGER, -FINGER)
        return pointer is Pointer.MOUSE or bool(grip and grip.contains(spot))

    def start_drag(self, cell: Point, spot: Spot) -> Drag | None:
        return _Carry(cell, self._held.stamp.place, self._move_to) if self._held else None

    def commands(self) -> Commands:
        is_on = self.is_holding
        own = by_id(
            Command(
                "advance", "Advance", self._advance, "step", Look.PLAIN, is_on, ("a",), meaning="Advance the stamp"
            ),
            Command(
                "place", "Place", self._place, "stamp", Look.PRIMARY, is_on, ("return",), meaning="Place the stamp"
            ),
        )
        nudges = by_id(*(key_only(key, partial(self._nudge, *way), key) for key, way in ARROWS.items()))
        return turn_commands(self._turn, is_on) | own | (nudges if is_on else {})

    def card(self, commands: Commands) -> Card | None:
        offered = [commands[id] for id in _CARD]
        cancel, done = Command("cancel", "Cancel", self.let_go, "close"), self.done._replace(action=self._finish)
        return Card([*offered, cancel, done], subject=self._held.stamp.place) if self._held else None

    def marks(self, theme: Theme) -> Iterable[Mark]:
        return self._held.stamp.marks(theme) if self._held else []

    def _nudge(self, dx: int, dy: int) -> None:
        if self._held:
            self._move_to(self._held.stamp.place.moved(dx, dy)[:2])

    def _move_to(self, corner: Point) -> None:
        if held := self._held:
            place = self._game.world.board.pushed_inside(Box(*corner, *held.stamp.place[2:]))
            held.stamp = held.stamp._replace(place=place)

    def _turn(self, how: Turn) -> None:
        def turned(world: World, stamp: Floating) -> Floating:
            place = how.of_box(stamp.place)
            return _floating(world.board, how.of_cells(stamp.grid.cells(), stamp.source, place), place)

        self._change(turned)

    def _advance(self) -> None:
        """By a generation, since how two gliders meet depends on their phases."""

        def later(world: World, stamp: Floating) -> Floating:
            cells = _stepped(stamp.grid.cells(), world.rule, world.generation + age)
            return _floating(world.board, cells, cells.bounds.moved(*stamp.place[:2]))

        if held := self._held:
            age, held.age = held.age, held.age + 1
            self._change(later)

    def _place(self) -> None:
        def stamped(world: World, stamp: Floating) -> tuple[World, Floating]:
            if not world.board.holds(stamp.place):
                raise LifeError("The stamp does not fit on this board.")
            return world.edited(stamp.grid.cells().moved_to(*stamp.place[:2]), alive=True), stamp

        def placed(held: _Held, stamp: Floating) -> None:
            held.placed = stamp
            if held is self._held:
                self._messages.say("Placed. Drag the stamp on to place another, or press Done.")

        if held := self._held:
            self._game.edit_with(lambda: held.stamp, stamped, partial(placed, held))

    def _finish(self) -> None:
        """A stamp that has been put in position is meant to stay there."""
        if self._held and self._held.placed != self._held.stamp:
            self._place()
        self._messages.dismiss()
        self.let_go()

    def _change(self, change: Callable[[World, Floating], Floating]) -> None:
        if held := self._held:
            self._game.in_turn(
                lambda: (self._game.world, held.stamp),
                lambda given, _: change(*given),
                lambda stamp: setattr(held, "stamp", stamp),
            )


class _Carry(Drag):
    """Dragging the stamp."""

    def __init__(self, start: Point, place: Box, move_to: Callable[[Point], None]) -> None:
        self._start, self._first_place, self._move_to = start, place, move_to

    def extend_to(self, cell: Point) -> None:
        self._move_to(self._first_place.moved(cell[0] - self._start[0], cell[1] - self._start[1])[:2])

    def abandon(self) -> None:
        self.extend_to(self._start)


def _stepped(cells: Cells, rule: Rule, generation: int) -> Cells:
    """Under birth on 0 all of empty space comes alive, and the stamp takes only what is beside its own cells."""
    if not rule.has_birth_on_zero:
        return World.of(cells, INFINITE, rule, generation).leapt(1).grid.cells()
    board = Board(cells.bounds.grown(1)[2:])
    left, top = board.centred(cells.bounds)[:2]
    return World.of(cells.moved_to(left, top), board, rule, generation).leapt(1).grid.cells().moved(-left, -top)


def _around(middle: Point, size: Box) -> Box:
    return Box(middle[0] - size.width // 2, middle[1] - size.height // 2, size.width, size.height)


def _floating(board: Board, cells: Cells, place: Box) -> Floating:
    if not cells:
        raise LifeError("That would leave no live cells to stamp.")
    if not board.has_room_for(place):
        size = f"{compact(place.width)} × {compact(place.height)}"
        raise LifeError(f"The stamp would be {size}, too big for the {board.title} board.")
    cells = cells.moved_to(0, 0)
    return Floating(Plane.of(cells), cells.bounds, board.pushed_inside(place))
