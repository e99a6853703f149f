"""The first window, on the screens of Windows tablets. Windows' answers are simulated."""

import ctypes
from types import SimpleNamespace

import pygame
import pytest

from pylife.desktop import window, work_area

TASKBAR, TITLE_BAR, BORDER = 48, 31, 8  # in points, on Windows 11
SCREENS = [
    (100, (1366, 768)),
    (100, (3840, 2160)),
    (125, (1920, 1080)),
    (150, (1280, 800)),
    (150, (800, 1280)),
    (150, (1920, 1280)),
    (200, (1920, 1080)),
    (200, (2736, 1824)),
    (200, (1824, 2736)),
]


class User32:
    def __init__(self, density, screen):
        self.density, self.screen = density, screen

    def GetDpiForSystem(self):  # noqa: N802
        return round(96 * self.density)

    def SystemParametersInfoW(self, action, _, area, __):  # noqa: N802
        assert action == 48  # SPI_GETWORKAREA
        area._obj.right, area._obj.bottom = self.screen[0], self.screen[1] - round(TASKBAR * self.density)

    def AdjustWindowRectExForDpi(self, rect, style, has_menu, more_style, dots):  # noqa: N802
        rect._obj.top -= round(TITLE_BAR * dots / 96)
        rect._obj.left -= round(BORDER * dots / 96)
        rect._obj.right += round(BORDER * dots / 96)
        rect._obj.bottom += round(BORDER * dots / 96)


@pytest.fixture
def open_on_windows(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    def open_one(percent, screen):
        density = percent / 100

        def native(title, size, position, **_):
            surface = pygame.Surface([round(side * density) for side in size])
            return SimpleNamespace(size=size, position=position, get_surface=lambda: surface, set_icon=lambda _: None)

        for module in window, work_area:
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(ctypes, "windll", SimpleNamespace(user32=User32(density, screen)), raising=False)
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [screen])
        monkeypatch.setattr(pygame, "Window", native)
        return window.Window()

    yield open_one
    pygame.display.quit()


@pytest.mark.parametrize(("percent", "screen"), SCREENS)
def test_the_first_window_and_the_smallest_are_inside_the_work_area(open_on_windows, percent, screen):
    native = open_on_windows(percent, screen).native
    (left, top), (width, height) = native.position, native.size
    assert 0 <= left <= screen[0] * 100 / percent - width
    assert TITLE_BAR <= top <= screen[1] * 100 / percent - TASKBAR - height
    assert native.minimum_size[0] <= width
    assert native.minimum_size[1] <= height


@pytest.mark.parametrize("is_larger", [False, True])
@pytest.mark.parametrize(("percent", "screen"), SCREENS)
def test_the_layout_gets_its_room_and_controls_stay_finger_sized(open_on_windows, percent, screen, is_larger):
    opened = open_on_windows(percent, screen)
    opened.rescale(is_larger)
    assert round(opened.size[0]) >= 600
    assert round(opened.size[1]) >= 500
    assert 48 * opened.scale >= 40 * percent / 100  # Windows' own touch targets are 40 points


def test_a_surface_pro_gets_the_designed_window_at_two_pixels_to_a_point(open_on_windows):
    opened = open_on_windows(200, (2736, 1824))
    opened.rescale(is_larger=False)
    assert (opened.size, opened.scale) == ((1280, 800), 2)
