"""Keeping the board as the player goes, and bringing it back at the next start."""

import threading
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pylife.engine.geometry import INFINITE
from pylife.errors import LifeError
from pylife.formats.reader import read_text
from pylife.formats.writer import WRITERS
from pylife.jobs.tasks import Task, TaskKind
from pylife.jobs.threads import Jobs
from pylife.play.game import Game, nothing
from pylife.play.loading import Loaded, pattern_of, place
from pylife.play.pace import JUMPS, SPEEDS, Speed
from pylife.storage.files import failure
from pylife.storage.saved_state import Outlook, SavedState
from pylife.storage.settings import Settings
from pylife.storage.store import NewerError, Store
from pylife.ui.board.camera import Camera
from pylife.ui.toolkit.messages import Messages

_EVERY = 1.5  # seconds, at most, while anything changes
_MOST_EARLIER = 5


class _Snapshot(NamedTuple):
    """A `SavedState` whose boards are not yet links. It is cheap to take and to compare."""

    board: Loaded
    start: Loaded
    earlier: tuple[str, ...]
    outlook: Outlook
    speed: Speed
    settings: Settings


class _Found(NamedTuple):
    saved: SavedState
    board: Loaded
    start: Loaded
    earlier: list[Loaded]
    speed: Speed


class Autosave:
    def __init__(self, store: Store, game: Game, camera: Camera, settings: Settings, messages: Messages) -> None:
        self._store, self._game, self._camera, self._settings, self._messages = store, game, camera, settings, messages
        self._jobs = Jobs(self._failed)  # its own, so that a save neither wakes the window nor holds up the game
        self._lock = threading.Lock()
        self._is_on = self._has_complained = False
        self._now = self._due = 0.0
        self._saved: _Snapshot | None = None
        self._earlier: tuple[str, ...] = ()
        self._links: dict[Loaded, str] = {}  # the latest, since making one can take seconds

    def restore(self, keeps_board: bool) -> None:
        """With `keeps_board`, the board in the window stays, and the saved one is a press of Undo away."""

        def done(found: _Found | str) -> None:
            self._is_on = True  # only once the old file has been read or moved, so it is never overwritten unseen
            if isinstance(found, _Found):
                self._bring_back(found, keeps_board)
            elif found:
                self._messages.complain(found)

        def failed(message: str) -> None:
            self._messages.complain(f"{message} Nothing will be saved automatically this time.")

        task = Task(TaskKind.CHANGE, nothing, lambda *_: _find(self._store), done, failed, can_be_cancelled=False)
        self._game.tasks.add(task)

    def _bring_back(self, found: _Found, keeps_board: bool) -> None:
        saved, toast = found.saved, self._messages.toast
        vars(self._settings).update(vars(saved.settings))
        self._game.pace.speed, self._earlier = found.speed, saved.earlier
        if not keeps_board:
            self._game.begin_with(found.board, found.start.world)
            self._camera.outlook = saved.outlook
            if not (toast and toast.is_warning):
                self._messages.say("Welcome back. The board is as you left it.")
        elif found.board.world.population:
            others = [link for link in saved.earlier if link != saved.board]
            self._earlier = (*others, saved.board)[-_MOST_EARLIER:]
        self._game.put_behind([*found.earlier, found.board] if keeps_board else found.earlier)

    def tick(self, seconds: float) -> bool:
        """True if there is anything new to show."""
        had_complained = self._has_complained
        self._now += seconds
        self._jobs.deliver()
        if self._now >= self._due and not self._jobs and (snapshot := self._unsaved()):
            self._due = self._now + _EVERY
            self._jobs.start(lambda _: self._write(snapshot), self._written)
        return self._has_complained != had_complained

    @property
    def is_up_to_date(self) -> bool:
        return self._saved is not None and self._unsaved() is None

    def save_now(self) -> None:
        """As the window closes, when it is too late to complain."""
        with suppress(LifeError):
            if snapshot := self._unsaved():
                self._write(snapshot)

    def _unsaved(self) -> _Snapshot | None:
        if not self._is_on:
            return None
        state, speed = self._game.state, self._game.pace.speed
        board, start = (Loaded(world, state.about) for world in (state.world, state.starts_behind[-1]))
        snapshot = _Snapshot(board, start, self._earlier, self._camera.outlook, speed, replace(self._settings))
        return None if snapshot == self._saved else snapshot

    def _write(self, snapshot: _Snapshot) -> None:
        board, start = snapshot.board, snapshot.start
        with self._lock:
            self._links = {each: self._links.get(each) or _link_to(each) for each in {board, start}}
            self._store.write(SavedState(self._links[board], self._links[start], *snapshot[2:]).to_json())
            self._saved = snapshot

    def _written(self, _: None) -> None:
        # A rest after each save, so that a huge board does not keep a core busy.
        self._due = max(self._due, self._now + _EVERY / 2)

    def _failed(self, message: str) -> None:
        self._due = self._now + 10 * _EVERY
        if not self._has_complained:
            self._has_complained = True
            self._messages.complain(f"The board is not being saved automatically. {message} You can play on.")


def _find(store: Store) -> _Found | str:
    """What was saved, or else what to tell the player."""
    store.sweep()
    try:
        if (stored := store.read()) is None:
            return ""
        saved, speeds = SavedState.from_json(stored), SPEEDS + JUMPS
        board = _board_in(saved.board)
        start = board if saved.start == saved.board else _board_in(saved.start)
        return _Found(saved, board, start, list(map(_board_in, saved.earlier)), speeds[speeds.index(saved.speed)])
    except OSError as error:
        raise failure("read", store.path, error) from None
    except NewerError:
        return f"The saved board is from a newer pylife. It has been set aside as {store.set_aside()}"
    except (ValueError, RecursionError):
        return f"The saved board is damaged. It has been set aside as {store.set_aside()}"


def _link_to(board: Loaded) -> str:
    return WRITERS["link"](pattern_of(board.world, board.about))


def _board_in(link: str) -> Loaded:
    return place(read_text(link), INFINITE)._replace(notices=())
