"""The command table. Buttons, keys and Help all come from it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pylife.engine.turns import Turn
from pylife.ui import transfer
from pylife.ui.panels import findings
from pylife.ui.panels.about import AboutPanel
from pylife.ui.panels.board import BoardPanel
from pylife.ui.panels.colours import ColoursPanel
from pylife.ui.panels.files import OpenPanel, SavePanel
from pylife.ui.panels.go_to import GoToPanel
from pylife.ui.panels.help import HelpPanel
from pylife.ui.panels.more import MorePanel
from pylife.ui.panels.patterns import PatternsPanel
from pylife.ui.panels.rule import RulePanel
from pylife.ui.panels.settings import SettingsPanel
from pylife.ui.panels.share import SharePanel
from pylife.ui.screens.play import actions, speed
from pylife.ui.session import Session
from pylife.ui.toolkit.sheet import Choice, Panel
from pylife.ui.toolkit.widgets import Action, Look
from pylife.ui.tools import selection, stamp
from pylife.ui.tools.tool import Tool

_MORE = {
    "Understand": ("identify", "census", "about", "go to"),
    "Edit": ("stamp pattern", "stamp", "select all"),
    "Files and settings": ("open", "save", "settings"),
}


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


Table = dict[str, Command]


def commands(session: Session) -> Table:
    """Every command, as it stands at this moment."""
    return _running(session) | _viewing(session) | _editing(session) | _sharing(session) | _panels(session)


def _running(session: Session) -> Table:
    game = session.game
    play = ("Pause", "pause") if game.is_playing else ("Play", "play")
    can_go_back = game.is_busy or session.world.generation > game.state.timeline.first
    return {
        "play": Command(
            *play, ("space",), partial(actions.play_or_pause, session), Look.PRIMARY, meaning="Play or pause"
        ),
        "step": Command("Step", "step", ("n",), partial(actions.step, session)),
        "back": Command("Back", "back", ("shift+n",), game.back, is_enabled=can_go_back),
        "reset": Command("Reset", "reset", ("r",), partial(actions.reset, session)),
        "slower": Command("Slower", "", ("[",), partial(speed.nudge, session, -1)),
        "faster": Command("Faster", "", ("]",), partial(speed.nudge, session, 1)),
        "random": Command("Random", "random", ("x",), partial(actions.start_afresh, session, at_random=True)),
        "clear": Command("Clear", "clear", ("ctrl+n",), partial(actions.start_afresh, session, at_random=False)),
    }


def _viewing(session: Session) -> Table:
    host, camera = session.host, session.camera
    fit = Command("Fit", "fit", ("f",), session.fit, meaning="Fit; again, fit the cells or follow them")
    is_fitted = camera.fitted and camera.cells_in(camera.view).holds(session.world.bounds)
    if session.world.board.size is None and (camera.is_following or is_fitted):
        look = Look.CHOSEN if camera.is_following else Look.PLAIN
        fit = fit._replace(label="Follow", icon="follow", action=session.toggle_following, look=look)
    screen = ("Window", "window") if host.is_fullscreen else ("Full screen", "fullscreen")
    flip_screen = partial(host.set_fullscreen, not host.is_fullscreen)
    return {"fit": fit, "fullscreen": Command(*screen, ("f11",), flip_screen, meaning="Full screen")}


def _editing(session: Session) -> Table:
    game, hand, box = session.game, session.hand, session.hand.selection

    def holds(tool: Tool, key: str) -> Command:
        look = Look.CHOSEN if hand.tool is tool and not hand.stamp else Look.PLAIN
        take = partial(actions.take_tool, session, tool)
        return Command(tool.value, tool.value.lower(), (key,), take, look, meaning=f"{tool.value} tool")

    def on_selection(label: str, icon: str, keys: tuple[str, ...], act: Callable[..., None], *more: object) -> Command:
        return Command(label, icon, keys, partial(act, session, box, *more), is_enabled=box is not None)

    def turns(label: str, key: str, how: Turn) -> Command:
        if hand.stamp:
            return Command(label, label.lower(), (key,), partial(stamp.turn, session, how))
        return on_selection(label, label.lower(), (key,), selection.turn, how)

    def on_stamp(label: str, icon: str, key: str, act: Callable[[Session], None], look: Look) -> Command:
        return Command(label, icon, (key,), partial(act, session), look, hand.stamp is not None, f"{label} the stamp")

    can_undo, can_redo = game.history.can_undo or game.is_busy, game.history.can_redo or game.is_busy
    return {
        "undo": Command("Undo", "undo", ("ctrl+z",), partial(actions.travel, session, game.undo), is_enabled=can_undo),
        "redo": Command(
            "Redo", "redo", ("ctrl+shift+z", "ctrl+y"), partial(actions.travel, session, game.redo), is_enabled=can_redo
        ),
        "tap": holds(Tool.TAP, "t"),
        "draw": holds(Tool.DRAW, "d"),
        "select": holds(Tool.SELECT, "v"),
        "explain": holds(Tool.EXPLAIN, "e"),
        "select all": Command("Select all", "select", ("ctrl+a",), partial(actions.select_all, session)),
        "cut": on_selection("Cut", "cut", ("ctrl+x",), selection.cut),
        "delete": on_selection("Delete", "clear", ("delete", "backspace"), selection.delete),
        "fill": on_selection("Fill", "random", (), selection.fill),
        "duplicate": on_selection("Stamp", "stamp", (), selection.duplicate),
        "turn": turns("Turn", "q", Turn.CLOCKWISE),
        "mirror": turns("Mirror", "w", Turn.MIRROR),
        "flip": turns("Flip", "shift+w", Turn.FLIP),
        "advance": on_stamp("Advance", "step", "a", stamp.advance, Look.PLAIN),
        "place": on_stamp("Place", "stamp", "return", stamp.place, Look.PRIMARY),
    }


def _sharing(session: Session) -> Table:
    box = session.hand.selection
    pick_up = partial(stamp.pick_up, session, partial(transfer.clipboard_pattern, session))
    return {
        "paste": Command("Paste", "paste", ("ctrl+v",), partial(transfer.paste, session)),
        "stamp": Command("Stamp clipboard", "paste", ("ctrl+shift+v",), pick_up),
        "copy": Command("Copy" if box else "Copy RLE", "copy", ("ctrl+c",), partial(transfer.copy_rle, session, box)),
        "link": Command("Copy link", "link", ("ctrl+l",), partial(transfer.copy_link, session)),
    }


def _panels(session: Session) -> Table:
    def opens(label: str, icon: str, key: str, kind: Callable[..., Panel], *arguments: object) -> Command:
        keys = (key,) if key else ()
        if type(session.panel) is kind:
            return Command(label, icon, keys, session.close_panel, Look.CHOSEN)
        return Command(label, icon, keys, lambda: session.open(kind(*(arguments or [session]))))

    def key_list() -> list[tuple[str, str]]:
        table = commands(session).values()
        return [(command.keys[0], command.meaning or command.label) for command in table if command.keys]

    def more() -> dict[str, list[Choice]]:
        table = commands(session)
        return {heading: [table[name].choice for name in names] for heading, names in _MORE.items()}

    return {
        "patterns": opens("Patterns", "patterns", "p", PatternsPanel),
        "stamp pattern": opens("Stamp a pattern", "stamp", "", PatternsPanel, session, True),
        "share": opens("Share", "share", "s", SharePanel),
        "rule": opens("Rule", "rule", "u", RulePanel),
        "colours": opens("Colours", "colours", "c", ColoursPanel),
        "board": opens("Board", "board", "b", BoardPanel),
        "more": opens("More", "more", "m", MorePanel, more),
        "go to": opens("Go to generation", "jump", "g", GoToPanel),
        "identify": Command("Identify", "identify", ("i",), partial(findings.identify, session)),
        "census": opens("Census", "census", "shift+i", findings.CensusPanel),
        "about": opens("About this pattern", "info", "", AboutPanel),
        "open": opens("Open a file", "open", "ctrl+o", OpenPanel),
        "save": opens("Save a file", "save", "ctrl+s", SavePanel),
        "settings": opens("Settings", "settings", "", SettingsPanel),
        "help": opens("Help", "help", "f1", HelpPanel, key_list),
    }
