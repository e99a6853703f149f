"""pygame's events, translated for the interface."""

import pygame

from pylife.desktop.window import Window
from pylife.ui.app import App
from pylife.ui.toolkit.messages import Messages
from pylife.ui.toolkit.pointer import Pointer
from pylife.ui.toolkit.rect import Spot

_BUTTONS = {
    pygame.BUTTON_LEFT: Pointer.MOUSE,
    pygame.BUTTON_MIDDLE: Pointer.PAN_BUTTON,
    pygame.BUTTON_RIGHT: Pointer.PAN_BUTTON,
}
_FINGER_EVENTS = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP
_MOUSE_EVENTS = pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP


class Events:
    def __init__(self, window: Window, app: App, messages: Messages) -> None:
        self._window, self._app, self._messages = window, app, messages
        self._keys_down: set[int] = set()
        self._dropped_lines: list[str] = []
        self.wants_to_quit = False

    def pump(self) -> bool:
        """Handle all that has happened. True if anything had."""
        try:
            events = pygame.event.get()
        except SystemError:  # how pygame fails on a dropped name that it cannot decode
            self._messages.complain("Cannot open that file: its name is not valid UTF-8. Rename it first.")
            self._app.release_all()
            return True
        for event in events:
            self._handle(event)
        return bool(events)

    def _handle(self, event: pygame.Event) -> None:
        app = self._app
        if event.type in _FINGER_EVENTS:
            self._finger(event)
        elif event.type in _MOUSE_EVENTS:
            self._mouse(event)
        elif event.type == pygame.MOUSEWHEEL:
            app.wheel(getattr(event, "precise_y", event.y))
        elif event.type == pygame.KEYDOWN:
            app.key(_key_name(event), is_repeat=event.key in self._keys_down)
            self._keys_down.add(event.key)
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.key)
        elif event.type == pygame.TEXTINPUT:
            app.type(event.text)
        elif event.type in (pygame.DROPFILE, pygame.DROPTEXT, pygame.DROPCOMPLETE):
            self._drop(event)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._keys_down.clear()
            app.release_all()
        elif event.type == pygame.WINDOWLEAVE:
            app.hover(None)
        elif event.type == pygame.WINDOWEXPOSED:
            app.changed()
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.wants_to_quit = True

    def _finger(self, event: pygame.Event) -> None:
        if getattr(event, "window", self._window) is None:  # a touch on a trackpad, not on the screen
            return
        width, height = self._window.size
        key, spot = (event.touch_id, event.finger_id), (event.x * width, event.y * height)
        if event.type == pygame.FINGERDOWN:
            self._app.down(key, Pointer.FINGER, spot)
            return
        self._app.move(key, spot)
        if event.type == pygame.FINGERUP:
            self._app.up(key)

    def _mouse(self, event: pygame.Event) -> None:
        if getattr(event, "touch", False):  # SDL made it up from a finger event, which comes too
            return
        points_per_unit = self._window.size[0] / self._window.native.size[0]
        spot: Spot = event.pos[0] * points_per_unit, event.pos[1] * points_per_unit
        if event.type == pygame.MOUSEMOTION:
            self._app.hover(spot)
            for pointer in (Pointer.MOUSE, Pointer.PAN_BUTTON):
                self._app.move(pointer, spot)
        elif event.button in _BUTTONS:
            pointer = _BUTTONS[event.button]
            if event.type == pygame.MOUSEBUTTONDOWN:
                self._app.down(pointer, pointer, spot)
            else:
                self._app.move(pointer, spot)
                self._app.up(pointer)

    def _drop(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPTEXT:  # one event for each line
            self._dropped_lines.append(event.text)
        elif event.type == pygame.DROPCOMPLETE and self._dropped_lines:
            self._app.screen.drop_text("\n".join(self._dropped_lines))
            self._dropped_lines.clear()
        elif event.type == pygame.DROPFILE:  # on macOS a clicked link comes this way too
            self._app.screen.drop_file(event.file)
        self._app.changed()


def _key_name(event: pygame.Event) -> str:
    name = pygame.key.name(event.key)
    if len(name) == 3 and name[0] == "[":  # the number pad's keys are called [1], [+] and so on
        name = name[1]
    # AltGr types characters, and Windows reports it as Ctrl and Alt together.
    is_control = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not event.mod & pygame.KMOD_ALT
    modifiers = ("ctrl+" if is_control else "") + ("shift+" if event.mod & pygame.KMOD_SHIFT else "")
    return modifiers + ("return" if name == "enter" else name)
