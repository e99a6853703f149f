"""The Tap tool: like Draw, except that a finger's drag moves the board. A mouse has other buttons for that."""

from pylife.ui.toolkit.pointer import Pointer
from pylife.ui.toolkit.rect import Spot
from pylife.ui.tools.draw import DrawTool


class TapTool(DrawTool):
    id, label, icon, key = "tap", "Tap", "tap", "t"
    hint = "Tap a cell to flip it. Drag to move the board."

    def takes_drag(self, pointer: Pointer, spot: Spot) -> bool:
        return pointer is Pointer.MOUSE
