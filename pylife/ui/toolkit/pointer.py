"""What a player points with."""

from enum import Enum, auto

FINGER_SLOP = 14.0  # points that a tap may wander
MOUSE_SLOP = 3.0


class Pointer(Enum):
    FINGER = auto()
    MOUSE = auto()
    PAN_BUTTON = auto()  # the mouse's right or middle button
