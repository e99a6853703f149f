"""The board's size and edges."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pylife.engine.geometry import INFINITE, MAX_SIDE, MEDIUM, NAMED_SIZES, Board
from pylife.engine.surface import Surface
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.play.game import Game
from pylife.storage.settings import Settings
from pylife.ui.actions.rule_changes import RuleChanger
from pylife.ui.board.framing import Framing
from pylife.ui.toolkit.commands import Command, option
from pylife.ui.toolkit.focus import Focus
from pylife.ui.toolkit.keypad import NumberEntry
from pylife.ui.toolkit.messages import Messages
from pylife.ui.toolkit.panel import Panel, PanelSlot, Question
from pylife.ui.toolkit.sheet import Sheet
from pylife.ui.toolkit.widgets import Look


class BoardPanel(Panel):
    title = "Board"

    def __init__(
        self,
        game: Game,
        framing: Framing,
        rules: RuleChanger,
        panels: PanelSlot,
        messages: Messages,
        settings: Settings,
    ) -> None:
        super().__init__()
        self._game, self._framing, self._rules, self._panels, self._messages = game, framing, rules, panels, messages
        self._settings = settings

    def fill(self, sheet: Sheet) -> None:
        board = self._game.world.board
        sheet.heading("Size")
        named = [*(Board(size, board.surface) for size in NAMED_SIZES.values()), INFINITE]
        sizes = [option(each.name, each.title.capitalize(), each == board, partial(self._use, each)) for each in named]
        screen = self._framing.screen_board(board.surface)
        label = screen.title.replace(screen.name, "Screen")
        sizes.insert(-1, option("screen", label, screen == board, partial(self._use, screen)))
        is_custom = board.name == "custom" and board != screen
        label = board.title.capitalize() if is_custom else "Custom…"
        sheet.button_grid([*sizes, option("custom", label, is_custom, self._ask_for_size)], 170)
        if board.size is None:
            sheet.heading("No edges")
            sheet.switch(
                "follow", "Follow the pattern", self._framing.camera.is_following, self._framing.toggle_following
            )
            sheet.note("Cells can go on for ever, and the speed slider goes on into huge jumps.")
            return
        sheet.heading("Edges")
        wraps = board.surface == Surface.TORUS
        sheet.switch("wrap", "Wrap edges", wraps, partial(self._join_edges, Surface.of(not wraps)))
        sheet.note(
            "What leaves by one edge comes back in at the opposite one."
            if wraps
            else "Everything outside the board is dead, so a glider that reaches the edge crashes."
        )

    def _join_edges(self, surface: Surface) -> None:
        self._game.change_setting(lambda world: world.on(replace(world.board, surface=surface)), self._remember)

    def _remember(self) -> None:
        self._settings.board = self._game.world.board

    def _ask_for_size(self) -> None:
        self._panels.open(_CustomSizePanel(self._game.world.board, self._use, self._panels.focus, self._messages))

    def _use(self, board: Board) -> None:
        """Keep the cells and the generation, and ask before any cell is lost."""
        world, come_back = self._game.world, partial(self._panels.open, self)

        def changed() -> None:
            self._remember()
            self._settings.has_chosen_size = board != self._framing.screen_board(board.surface)
            come_back()
            self._framing.show_everything()

        change = partial(self._game.change_setting, lambda world: world.on(board), changed)
        if board.size is None and world.rule.has_birth_on_zero:
            self._rules.offer_wrapped_board(world.rule, come_back)
        elif board.holds(world.bounds):
            change()
        else:
            self._game.pause()  # so that the answer is about the cells in view
            answers = [Command("cut", "Cut them off", change), Command("keep", "Keep this board", come_back)]
            if board.has_room_for(world.bounds):
                move = partial(self._game.change_setting, partial(_centred, board=board), changed)
                answers.insert(0, Command("move", "Move the pattern to fit", move, look=Look.PRIMARY))
            text = f"Some live cells would fall outside the {board.title} board."
            self._panels.open(Question("Lose cells?", text, answers))


def _centred(world: World, board: Board) -> World:
    cells = world.grid.cells()
    box = board.centred(cells.bounds)
    return World.of(cells.moved_to(box.left, box.top), board, world.rule, world.generation)


class _CustomSizePanel(Panel):
    title = "Custom size"

    def __init__(self, board: Board, use: Callable[[Board], None], focus: Focus, messages: Messages) -> None:
        super().__init__()
        self._focus = focus
        self._surface, self._use, self._messages = board.surface, use, messages
        self._width, self._height = map(NumberEntry, board.size or MEDIUM.size or (1, 1))
        self._editing = self._width

    def update(self) -> None:
        self._focus.field = self._editing.field

    def fill(self, sheet: Sheet) -> None:
        width, height = self._width, self._height
        sheet.buttons(
            option("width", f"Width  {width.shown[-12:]}", self._editing is width, partial(self._edit, width)),
            option("height", f"Height  {height.shown[-12:]}", self._editing is height, partial(self._edit, height)),
        )
        self._editing.add_keys(sheet)
        sheet.buttons(Command("use", "Use this size", self._apply, look=Look.PRIMARY))
        sheet.note(f"From 1 to {MAX_SIDE:,} cells a side.")

    def press(self, key: str) -> bool:
        if key in ("x", "space"):
            self._edit(self._height if self._editing is self._width else self._width)
        elif key == "return":
            self._apply()
        return key in ("x", "space", "return")

    def _edit(self, side: NumberEntry) -> None:
        self._editing = side
        side.field.select_all()

    def _apply(self) -> None:
        try:
            board = Board((self._width.value(), self._height.value()), self._surface)
        except LifeError as error:
            self._messages.complain(str(error))
        else:
            self._use(board)
