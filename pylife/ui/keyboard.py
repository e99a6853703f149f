"""What keys do. A key is a name such as `space` or `ctrl+shift+z`; Cmd counts as Ctrl."""

from pylife.jobs.tasks import Kind
from pylife.ui import transfer
from pylife.ui.screens.play.command_table import commands
from pylife.ui.session import Session
from pylife.ui.toolkit.text_field import Field
from pylife.ui.tools import stamp

_PAN_STEP = 60  # points
_ARROWS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}
_ZOOMS = {"+": 1.4, "=": 1.4, "shift+=": 1.4, "-": 1 / 1.4}
_PAGES = {"page up": -300, "page down": 300}
_REPEATING = {"step", "back", "undo", "redo", "slower", "faster"}


def press(session: Session, key: str, is_repeat: bool) -> bool:
    """True if the key ran a command."""
    if key == "escape":
        _escape(session)
    elif (session.focus and _edit(session, session.focus, key)) or (session.panel and session.panel.press(key)):
        pass
    elif key in _ARROWS and session.hand.stamp:
        stamp.nudge(session, -_ARROWS[key][0], -_ARROWS[key][1])
    elif key in _ARROWS:
        session.camera.pan(_ARROWS[key][0] * _PAN_STEP, _ARROWS[key][1] * _PAN_STEP)
    elif key in _ZOOMS:
        session.camera.zoom_about(session.camera.view.centre, _ZOOMS[key])
    elif key in _PAGES and session.panel:
        session.panel.scroll_by(_PAGES[key])
    else:
        for name, command in commands(session).items():
            if key in command.keys and command.is_enabled and (not is_repeat or name in _REPEATING):
                command.action()
                return True
    return False


def _escape(session: Session) -> None:
    hand = session.hand
    if session.panel:
        session.close_panel()
    elif session.game.tasks.has(Kind.JUMP):
        session.game.pause()
    elif hand.stamp or hand.selection or hand.explained:
        hand.let_go()
    elif session.host.is_fullscreen:
        session.host.set_fullscreen(False)
    else:
        session.dismiss_toast()


def _edit(session: Session, field: Field, key: str) -> bool:
    selected = field.text[field.selection] if key in ("ctrl+c", "ctrl+x") else ""
    if key == "ctrl+v":
        transfer.paste_into(session, field)
    elif selected:
        transfer.copy_text(session, selected, "the selected text")
        if key == "ctrl+x":
            field.insert("")
    else:
        # Keys that type arrive again as text, and must not run commands.
        return field.press(key) or key == "space" or len(key.removeprefix("shift+")) == 1
    return True
