"""The board's size and edges."""

from functools import partial

from pylife.engine.geometry import INFINITE, MAX_SIDE, MEDIUM, NAMED_SIZES, Board
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.ui.panels import rule_changes
from pylife.ui.panels.question import Question
from pylife.ui.session import Session
from pylife.ui.toolkit.keypad import Number
from pylife.ui.toolkit.sheet import Choice, Panel, Sheet, option
from pylife.ui.toolkit.widgets import Look


class BoardPanel(Panel):
    title = "Board"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def fill(self, sheet: Sheet) -> None:
        session, board = self._session, self._session.world.board
        sheet.heading("Size")
        boards = [*(Board(size, board.surface) for size in NAMED_SIZES.values()), INFINITE]
        choices = [option(b.title.capitalize(), b == board, partial(change_board, session, b)) for b in boards]
        is_custom = board.name == "custom"
        label = board.title.capitalize() if is_custom else "Custom…"
        sheet.button_grid([*choices, option(label, is_custom, lambda: session.open(CustomSizePanel(session)))], 190)
        if board.size is None:
            sheet.heading("No edges")
            sheet.switch("Follow the pattern", session.camera.is_following, session.toggle_following)
            sheet.note("Cells can go on for ever, and the speed slider goes on into huge jumps.")
            return
        sheet.heading("Edges")
        sheet.switch(
            "Wrap edges", board.surface.joins_edges, lambda: session.game.set_wrap(not board.surface.joins_edges)
        )
        sheet.note(
            "What leaves by one edge comes back in at the opposite one."
            if board.surface.joins_edges
            else "Everything outside the board is dead, so a glider that reaches the edge crashes."
        )


class CustomSizePanel(BoardPanel):
    title = "Custom size"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        width, height = session.world.board.size or MEDIUM.size or (1, 1)
        self._sides = {"Width": Number(width, most_digits=5), "Height": Number(height, most_digits=5)}
        self._editing = "Width"

    def fill(self, sheet: Sheet) -> None:
        sheet.buttons(
            *(
                option(f"{side}  {number.value:,}", side == self._editing, partial(self._edit, side))._replace(
                    name=side
                )
                for side, number in self._sides.items()
            )
        )
        self._sides[self._editing].add_keys(sheet)
        sheet.buttons(Choice("Use this size", self._apply, look=Look.PRIMARY))
        sheet.note(f"From 1 to {MAX_SIDE:,} cells a side.")

    def press(self, key: str) -> bool:
        if key in ("x", "space"):
            self._edit("Height" if self._editing == "Width" else "Width")
        elif key == "return":
            self._apply()
        else:
            return self._sides[self._editing].press(key)
        return True

    def _edit(self, side: str) -> None:
        self._editing, self._sides[side].is_fresh = side, True

    def _apply(self) -> None:
        try:
            board = Board((self._sides["Width"].value, self._sides["Height"].value), self._session.world.board.surface)
        except LifeError as error:
            self._session.complain(str(error))
        else:
            change_board(self._session, board)


def change_board(session: Session, board: Board) -> None:
    """Keep the cells and the generation, and ask before any cell is lost."""
    game = session.game

    def changed() -> None:
        session.open(BoardPanel(session))
        session.show_everything()

    def change() -> None:
        game.change_setting(lambda world: world.on(board), changed)

    def centred(world: World) -> World:
        cells = world.grid.cells()
        box = board.centred(cells.bounds)
        return World.of(cells.moved_to(box.left, box.top), board, world.rule, world.generation)

    if board.size is None and session.world.rule.has_birth_on_zero:
        rule_changes.offer_wrapped_board(session, session.world.rule, lambda: session.open(BoardPanel(session)))
        return
    if board.holds(session.world.bounds):
        change()
        return
    game.pause()  # so that the answer is about the cells in view
    answers = [
        Choice("Cut them off", change),
        Choice("Keep this board", lambda: session.open(BoardPanel(session))),
    ]
    if board.has_room_for(session.world.bounds):
        answers.insert(
            0, Choice("Move the pattern to fit", lambda: game.change_setting(centred, changed), look=Look.PRIMARY)
        )
    session.open(Question("Lose cells?", f"Some live cells would fall outside the {board.title} board.", answers))
