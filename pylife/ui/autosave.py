"""Keeping the board as the player goes, and bringing it back at the next start."""

import threading
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pylife.errors import LifeError
from pylife.jobs.threads import Jobs
from pylife.play.loading import Loaded
from pylife.storage.files import failure
from pylife.storage.saved_state import Keepsake, board_in, link_to
from pylife.storage.store import NewerError, Store
from pylife.ui.session import Session

_EVERY = 1.5  # seconds, at most, while anything changes
_MOST_EARLIER = 5


class _Found(NamedTuple):
    keepsake: Keepsake | None = None
    earlier: tuple[Loaded, ...] = ()
    link: str = ""
    complaint: str = ""


class Autosave:
    def __init__(self, session: Session, store: Store) -> None:
        self._session, self._store = session, store
        self._jobs = Jobs()  # its own, so that a save neither wakes the window nor holds up the game
        self._lock = threading.Lock()
        self._is_on = self._has_complained = False
        self._due = 0.0
        self._saved: Keepsake | None = None
        self._earlier: tuple[str, ...] = ()
        self._links: dict[Loaded, str] = {}  # the latest, since making one can take seconds

    def restore(self, keeps_board: bool) -> None:
        """With `keeps_board`, the board in the window stays, and the saved one is a press of Undo away."""
        session = self._session

        def done(found: _Found) -> None:
            session.is_restoring = False
            if found.complaint:
                session.complain(found.complaint)
            if kept := found.keepsake:
                session.settings, session.game.pace.speed, self._earlier = kept.settings, kept.speed, kept.earlier
                if not keeps_board:
                    session.game.begin_with(kept.board, kept.start.world)
                    session.camera.outlook = kept.outlook
                    if not (session.toast and session.toast.is_warning):
                        session.say("Welcome back. The board is as you left it.")
                elif kept.board.world.population:
                    others = [link for link in kept.earlier if link != found.link]
                    self._earlier = (*others, found.link)[-_MOST_EARLIER:]
                session.game.put_behind([*found.earlier, kept.board] if keeps_board else found.earlier)

        def failed(message: str) -> None:
            session.is_restoring = False
            session.complain(f"{message} Nothing will be saved automatically this time.")

        session.is_restoring = True
        session.game.in_turn(lambda _: self._find(), done, failed)

    def _find(self) -> _Found:
        """Saving is turned on only once the old file has been read or moved, so it is never overwritten unseen."""
        self._store.sweep()
        found = _Found()
        try:
            if saved := self._store.read():
                keepsake = Keepsake.from_json(saved)
                found = _Found(keepsake, tuple(map(board_in, keepsake.earlier)), saved["board"])
        except OSError as error:
            raise failure("read", self._store.path, error) from None
        except (ValueError, RecursionError) as error:
            why = "is from a newer pylife" if isinstance(error, NewerError) else "is damaged"
            found = _Found(complaint=f"The saved board {why}. It has been set aside as {self._store.set_aside()}")
        self._is_on = True
        return found

    def tick(self) -> bool:
        """True if there is anything new to show."""
        had_complained = self._has_complained
        self._jobs.deliver()
        if self._session.now >= self._due and not self._jobs and (keepsake := self._unsaved()):
            self._due = self._session.now + _EVERY
            self._jobs.start(lambda _: self._write(keepsake), self._written, self._failed)
        return self._has_complained != had_complained

    @property
    def is_up_to_date(self) -> bool:
        return self._saved is not None and self._unsaved() is None

    def save_now(self) -> None:
        """As the window closes, when it is too late to complain."""
        with suppress(LifeError):
            if keepsake := self._unsaved():
                self._write(keepsake)

    def _unsaved(self) -> Keepsake | None:
        session = self._session
        if not self._is_on or session.is_restoring:
            return None
        state, speed = session.game.state, session.game.pace.speed
        board, start = (Loaded(world, state.about) for world in (state.world, state.starts_behind[-1]))
        keepsake = Keepsake(board, start, session.camera.outlook, speed, replace(session.settings), self._earlier)
        return None if keepsake == self._saved else keepsake

    def _write(self, keepsake: Keepsake) -> None:
        with self._lock:
            self._links = {each: self._links.get(each) or link_to(each) for each in {keepsake.board, keepsake.start}}
            self._store.write(keepsake.to_json(self._links))
            self._saved = keepsake

    def _written(self, _: None) -> None:
        # A rest after each save, so that a huge board does not keep a core busy.
        self._due = max(self._due, self._session.now + _EVERY / 2)

    def _failed(self, message: str) -> None:
        self._due = self._session.now + 10 * _EVERY
        if not self._has_complained:
            self._has_complained = True
            self._session.complain(f"The board is not being saved automatically. {message} You can play on.")
