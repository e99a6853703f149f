"""The command table. Buttons, keys and Help all come from it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pylife.engine.cells import EMPTY
from pylife.engine.world import World
from pylife.play.loading import Loaded, random_world
from pylife.ui import speed, transfer
from pylife.ui.panels.board import BoardPanel
from pylife.ui.panels.colours import ColoursPanel
from pylife.ui.panels.help import HelpPanel
from pylife.ui.panels.patterns import PatternsPanel
from pylife.ui.panels.rule import RulePanel
from pylife.ui.panels.share import SharePanel
from pylife.ui.session import Session
from pylife.ui.sheet import Choice, Panel
from pylife.ui.status import fate_in_words
from pylife.ui.tools import Tool
from pylife.ui.widgets import Action, Look


class Command(NamedTuple):
    label: str
    icon: str
    keys: tuple[str, ...]
    action: Action
    look: Look = Look.PLAIN
    is_enabled: bool = True
    meaning: str = ""  # for Help, where the label does not say enough

    @property
    def choice(self) -> Choice:
        return Choice(self.label, self.action, self.icon, self.look, self.is_enabled)


def commands(session: Session) -> dict[str, Command]:
    """Every command, as it stands at this moment."""
    game, host = session.game, session.host

    def does(function: Callable[..., object], *arguments: object) -> Action:
        return partial(function, session, *arguments)

    def opens(label: str, key: str, kind: type[Panel], make: Callable[[], Panel]) -> Command:
        if isinstance(session.panel, kind):
            return Command(label, label.lower(), (key,), session.close_panel, Look.CHOSEN)
        return Command(label, label.lower(), (key,), lambda: session.open(make()))

    def holds(tool: Tool, key: str) -> Command:
        look = Look.CHOSEN if session.tool is tool else Look.PLAIN
        action = does(_take_tool, tool)
        return Command(tool.value, tool.value.lower(), (key,), action, look, meaning=f"{tool.value} tool")

    def key_list() -> list[tuple[str, str]]:
        table = commands(session).values()
        return [(command.keys[0], command.meaning or command.label) for command in table if command.keys]

    play = ("Pause", "pause") if game.is_playing else ("Play", "play")
    screen = ("Window", "window") if host.is_fullscreen else ("Full screen", "fullscreen")
    return {
        "play": Command(*play, ("space",), does(_play_or_pause), Look.PRIMARY, meaning="Play or pause"),
        "step": Command("Step", "step", ("n",), does(_step)),
        "reset": Command("Reset", "reset", ("r",), game.reset),
        "slower": Command("Slower", "", ("[",), does(speed.nudge, -1)),
        "faster": Command("Faster", "", ("]",), does(speed.nudge, 1)),
        "random": Command("Random", "random", ("x",), does(_start_afresh, True)),
        "clear": Command("Clear", "clear", ("ctrl+n",), does(_start_afresh, False)),
        "tap": holds(Tool.TAP, "t"),
        "draw": holds(Tool.DRAW, "d"),
        "fit": Command("Fit", "fit", ("f",), session.fit, meaning="Fit the board; again, the cells"),
        "fullscreen": Command(
            *screen, ("f11",), lambda: host.set_fullscreen(not host.is_fullscreen), meaning="Full screen"
        ),
        "paste": Command("Paste", "paste", ("ctrl+v",), does(transfer.paste)),
        "copy": Command("Copy RLE", "copy", ("ctrl+c",), does(transfer.copy_rle)),
        "link": Command("Copy link", "link", ("ctrl+l",), does(transfer.copy_link)),
        "patterns": opens("Patterns", "p", PatternsPanel, lambda: PatternsPanel(session)),
        "share": opens("Share", "s", SharePanel, lambda: SharePanel(session)),
        "rule": opens("Rule", "u", RulePanel, lambda: RulePanel(session)),
        "colours": opens("Colours", "c", ColoursPanel, lambda: ColoursPanel(session)),
        "board": opens("Board", "b", BoardPanel, lambda: BoardPanel(session)),
        "help": opens("Help", "f1", HelpPanel, lambda: HelpPanel(key_list())),
    }


def _play_or_pause(session: Session) -> None:
    if session.game.is_playing:
        session.game.pause()
    elif _can_go_on(session):
        session.game.play()


def _step(session: Session) -> None:
    if _can_go_on(session):
        session.game.step()


def _can_go_on(session: Session) -> bool:
    session.dismiss_toast()
    if session.world.fate.halts and not session.game.is_busy:
        session.say(f"{fate_in_words(session.world)}. Draw some cells, or press Reset, Random or Patterns.")
        return False
    return True


def _start_afresh(session: Session, at_random: bool) -> None:
    def fresh(world: World) -> Loaded:
        if at_random:
            return Loaded(random_world(world.board, world.rule, session.random))
        return Loaded(World.of(EMPTY, world.board, world.rule))

    def shown(_: Loaded) -> None:
        session.dismiss_toast()
        if at_random and not session.world.board.size:
            session.show_everything()

    session.game.load(fresh, shown)


def _take_tool(session: Session, tool: Tool) -> None:
    session.tool = tool
    hints = {
        Tool.TAP: "Tap a cell to flip it. Drag to move the board.",
        Tool.DRAW: "Drag to draw, or from a live cell to erase. Two fingers move the board.",
    }
    session.say(hints[tool])
