"""A desktop with a real multi-touch screen: Xorg, with its `dummy` display and its `inputtest` driver."""

import socket
import struct
import time
from subprocess import DEVNULL, PIPE

from tests.support.desktop_rig import Desktop, wait_for

XORG = "/usr/lib/xorg/Xorg"  # the server itself; the one on the PATH may be a wrapper that refuses these options

_CONFIGURATION = """
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam 32768
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    DefaultDepth 24
EndSection
Section "InputDevice"
    Identifier "glass"
    Driver "inputtest"
    Option "SocketPath" "{socket}"
    Option "DeviceType" "Touch"
    Option "TouchCount" "10"
EndSection
Section "ServerLayout"
    Identifier "tablet"
    Screen "screen"
    InputDevice "glass"
EndSection
"""
# From inputtestdrv(4) and the driver's protocol header.
_HELLO, _SYNC, _TOUCH = struct.pack("IIHH", 12, 0, 1, 1), struct.pack("II", 8, 1), struct.Struct("5I12s128d")
_DOWN, _MOVE, _UP = 18, 19, 20


class Tablet(Desktop):
    def __init__(self, size, cleanup):
        super().__init__(size, cleanup)
        self.turn_to(size)

    def _start_server(self, size, *options):
        path, configuration = self.home / "glass", self.home / "xorg.conf"
        configuration.write_text(_CONFIGURATION.format(socket=path))
        files = "-config", configuration, "-configdir", self.home, "-logfile", self.home / "xorg.log"
        server = self.start(
            XORG, *files, "-novtswitch", "-sharevts", "-extension", "GLX", *options, stdout=PIPE, stderr=DEVNULL
        )
        self._glass = self._cleanup.enter_context(socket.socket(socket.AF_UNIX))
        wait_for(lambda: self._glass.connect_ex(str(path)) == 0, "the touch screen")
        self._glass.sendall(_HELLO)
        self._glass.recv(12, socket.MSG_WAITALL)
        return server

    def turn_to(self, size):
        """Give the screen this shape, as turning a tablet does."""
        width, height = self._size = size
        name, timings = f"turned-{width}", [60, *[width, width + 8, width + 16, width + 24], *range(height, height + 4)]
        self.run("xrandr", "--newmode", name, *map(str, timings), check=False)  # it fails if it has been made before
        self.run("xrandr", "--addmode", "DUMMY0", name)
        self.run("xrandr", "--output", "DUMMY0", "--mode", name)

    def down(self, finger, spot):
        self._touch(finger, _DOWN, spot)

    def move(self, finger, spot):
        self._touch(finger, _MOVE, spot)

    def up(self, finger, spot):
        self._touch(finger, _UP, spot)

    def slide(self, finger, start, end):
        for step in range(1, 9):
            self.move(finger, [a + (b - a) * step / 8 for a, b in zip(start, end, strict=True)])

    def drag(self, start, end, finger=1):
        self.down(finger, start)
        self.slide(finger, start, end)
        time.sleep(0.25)  # come to rest, so that a panel does not glide on
        self.up(finger, end)

    def tap(self, spot, finger=1):
        self.down(finger, spot)
        self.up(finger, spot)

    def _touch(self, finger, phase, spot):
        x, y = (65535 * value / side for value, side in zip(spot, self._size, strict=True))
        self._glass.sendall(_TOUCH.pack(_TOUCH.size, 6, finger, phase, 0, b"\3", x, y, *[0] * 126) + _SYNC)
        self._glass.recv(8, socket.MSG_WAITALL)
        time.sleep(0.02)
