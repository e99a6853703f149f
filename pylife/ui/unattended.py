"""The unattended mode: the window keeps itself full screen, and puts on something new whenever it is left alone."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from pylife import library
from pylife.engine.fate import Fate
from pylife.engine.geometry import NOWHERE, Board
from pylife.engine.surface import Surface
from pylife.formats.pattern import About
from pylife.play.changes import Cause, Change
from pylife.play.keeping import Keeper
from pylife.play.loading import BoardFrom, Loaded, board_for, place, random_world
from pylife.play.pace import USUAL_SPEED
from pylife.rules.names import presets
from pylife.rules.parsing import parse_rule
from pylife.rules.rule import LIFE
from pylife.ui.actions.progress import Ledgers
from pylife.ui.screens.play.screen import PlayScreen
from pylife.ui.screens.screen import ScreenStack
from pylife.ui.session import Session

# In seconds.
_LEFT_ALONE = 60  # with no touch, and since the last show began
_SETTLED_FOR = 6  # with no touch, after a run has settled


class Unattended:
    def __init__(
        self, session: Session, screens: ScreenStack, play: PlayScreen, keeper: Keeper, ledgers: Ledgers
    ) -> None:
        self._session, self._screens, self._play, self._keeper = session, screens, play, keeper
        self._ledgers = ledgers
        self._shows = cycle([_soup, _pattern, _other_rule])
        self._was_on = self._has_had_visitor = False
        self._owners = replace(session.settings)
        play.game.listeners.append(self._spare_owners_board)
        self._since_show = self._settled_for = 0.0

    def tick(self, seconds: float, since_input: float) -> bool:
        """True if there is anything new to show."""
        session, game = self._session, self._play.game
        if has_switched := session.is_unattended != self._was_on:
            self._was_on, self._since_show = session.is_unattended, 0.0
            if session.is_unattended:
                self._owners = replace(session.settings)
            self._restore_owners_choices()
            session.host.grab_keyboard(session.is_unattended)
            self._screens.back_to_first()
        if not session.is_unattended:
            return has_switched
        if not session.host.is_fullscreen:
            session.host.set_fullscreen(True)
        is_watched = self._screens.top is self._play and not self._play.panels.panel
        has_settled = is_watched and game.world.verdict is not None and game.world.fate is not Fate.RUNNING
        self._since_show += seconds
        self._settled_for = self._settled_for + seconds if has_settled else 0.0
        if min(since_input, self._since_show) < _LEFT_ALONE and min(since_input, self._settled_for) < _SETTLED_FOR:
            return has_switched
        self._since_show = self._settled_for = 0.0
        self._screens.back_to_first()
        self._play.toolbox.choose_first()
        self._restore_owners_choices()
        for ledger in self._ledgers:
            ledger.forget_visitor()
        show, board = next(self._shows), self._play.framing.screen_board(Surface.TORUS)
        random = session.random.spawn(1)[0]  # a generator must not be shared between threads
        game.cancel()
        game.load(lambda _: show(board, random), self._begin, Cause.RENEW)
        return True

    def _restore_owners_choices(self) -> None:
        """One visitor's workbench, or mix with every cell alive, would baffle the next."""
        settings = self._session.settings
        settings.has_workbench, settings.recipe = self._owners.has_workbench, self._owners.recipe

    def _spare_owners_board(self, change: Change) -> None:
        """What visitors make is kept too, but never in place of the board that was left on show."""
        if not self._session.is_unattended:
            self._has_had_visitor = False
        elif not self._has_had_visitor and change.cause not in (Cause.OPEN, Cause.TIME):
            self._has_had_visitor = True
            self._keeper.seal(change.before)

    def _begin(self) -> None:
        game = self._play.game
        self._play.framing.show_everything()
        self._session.messages.say("  ·  ".join(filter(None, [game.about.name, "Touch to play"])), seconds=_LEFT_ALONE)
        game.pace.speed, game.pace.step_size = USUAL_SPEED, 1
        game.play()


def _soup(screen: Board, random: np.random.Generator) -> Loaded:
    return Loaded(random_world(screen, LIFE, random))


def _pattern(screen: Board, random: np.random.Generator) -> Loaded:
    lively = [entry for entry in library.entries() if entry.claims.get("period", 3) > 2]
    entry = lively[random.integers(len(lively))]
    return place(entry.pattern, entry.best_board)._replace(board_from=BoardFrom.PATTERN)


def _other_rule(screen: Board, random: np.random.Generator) -> Loaded:
    for_soups = [preset for preset in presets()[1:] if not preset.pattern]
    preset = for_soups[random.integers(len(for_soups))]
    rule = parse_rule(preset.spelling)
    return Loaded(random_world(board_for(rule, screen, NOWHERE), rule, random), About(preset.name))
