"""What the buttons around the board do, where that is more than one call to the game."""

from collections.abc import Callable

from pylife.engine.cells import EMPTY
from pylife.engine.world import World
from pylife.play.game import Then
from pylife.play.loading import Loaded, random_world
from pylife.ui.screens.play.status import fate_in_words
from pylife.ui.session import Session
from pylife.ui.tools.tool import Tool

_HINTS = {
    Tool.TAP: "Tap a cell to flip it. Drag to move the board.",
    Tool.DRAW: "Drag to draw, or from a live cell to erase. Two fingers move the board.",
    Tool.SELECT: "Drag a box around some cells. Then drag the box to move them.",
    Tool.EXPLAIN: "Tap any cell to learn what will happen to it, and why.",
}


def play_or_pause(session: Session) -> None:
    if session.game.is_playing:
        session.game.pause()
    elif _can_go_on(session):
        session.game.play()


def step(session: Session) -> None:
    if _can_go_on(session):
        session.game.step()


def _can_go_on(session: Session) -> bool:
    session.dismiss_toast()
    if session.world.fate.halts and not session.game.is_busy:
        session.say(f"{fate_in_words(session.world)}. Draw some cells, or press Reset, Random or Patterns.")
        return False
    return True


def reset(session: Session) -> None:
    session.game.reset(then=session.bring_into_view)


def travel(session: Session, undo_or_redo: Callable[[Then], None]) -> None:
    board = session.world.board

    def arrived() -> None:
        session.hand.selection = None
        session.dismiss_toast()
        if session.world.board == board:
            session.bring_into_view()
        else:
            session.show_everything()

    undo_or_redo(arrived)


def start_afresh(session: Session, at_random: bool) -> None:
    def fresh(world: World) -> Loaded:
        if at_random:
            return Loaded(random_world(world.board, world.rule, session.random))
        return Loaded(World.of(EMPTY, world.board, world.rule))

    def shown(_: Loaded) -> None:
        session.dismiss_toast()
        if not session.world.board.size and (at_random or session.camera.zoom < 2):
            session.show_everything()

    session.game.load(fresh, shown)


def take_tool(session: Session, tool: Tool) -> None:
    session.hand.let_go()
    session.hand.tool = tool
    session.say(_HINTS[tool])


def select_all(session: Session) -> None:
    session.game.pause()
    session.close_panel()
    take_tool(session, Tool.SELECT)
    if session.world.population:
        session.hand.selection = session.world.bounds
        session.dismiss_toast()
