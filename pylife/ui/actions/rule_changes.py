"""Putting a new rule into force."""

import math
from functools import partial

import numpy as np

from pylife.engine.geometry import Board
from pylife.engine.grid import Interrupt
from pylife.engine.surface import Surface
from pylife.engine.world import World
from pylife.jobs.threads import Jobs
from pylife.play.changes import Cause
from pylife.play.game import Game
from pylife.play.loading import Loaded, random_world, wrapped_board_for
from pylife.play.surprise import shows_off, surprising_rule
from pylife.rules.nicknames import rule_title
from pylife.rules.rule import Rule
from pylife.ui.board.framing import Framing
from pylife.ui.toolkit.commands import Command
from pylife.ui.toolkit.messages import Messages
from pylife.ui.toolkit.panel import PanelSlot, Question
from pylife.ui.toolkit.widgets import Action, Look

_TRYING = "Trying rules…"


class RuleChanger:
    def __init__(
        self,
        game: Game,
        framing: Framing,
        panels: PanelSlot,
        jobs: Jobs,
        messages: Messages,
        random: np.random.Generator,
    ) -> None:
        self._game, self._framing, self._panels = game, framing, panels
        self._jobs, self._messages, self._random = jobs, messages, random

    def use(self, rule: Rule) -> None:
        if rule.has_birth_on_zero and self._game.world.board.size is None:
            self.offer_wrapped_board(rule, go_back=partial(self._panels.open, self._panels.panel))
        else:
            self._game.change_setting(lambda world: world.under(rule))

    def offer_wrapped_board(self, rule: Rule, go_back: Action) -> None:
        def changed() -> None:
            go_back()
            self._framing.show_everything()

        accept = partial(self._game.change_setting, partial(_wrapped, rule=rule), changed)
        answers = [
            Command("wrap", "Use a wrapped board", accept, look=Look.PRIMARY),
            Command("leave", "Leave it as it is", go_back),
        ]
        text = "With birth on 0, empty space comes alive, so the whole infinite board would fill at once."
        self._panels.open(Question("This rule needs edges", text, answers))

    def surprise(self) -> None:
        game, random = self._game, self._random.spawn(1)[0]
        asked_of, was_playing = game.state, game.is_playing

        def search(interrupt: Interrupt) -> tuple[Rule, bool]:
            rule = surprising_rule(asked_of.world, random, interrupt)
            return rule, shows_off(asked_of.world, rule, interrupt)

        def found(result: tuple[Rule, bool]) -> None:
            rule, is_shown_off = result
            if game.state.starts[0] is not asked_of.starts[0]:
                self._messages.withdraw(_TRYING)
                return  # the player has moved on to another board or rule
            has_paused_since = not game.is_playing and (was_playing or game.state is not asked_of)
            if is_shown_off:
                self.use(rule)
            else:
                game.load(partial(with_soup, rule), self._framing.show_everything, Cause.RENEW)
            if not has_paused_since:
                game.play()
            self._messages.say(f"Meet {rule_title(rule)}, a new rule. Undo goes back.")

        def with_soup(rule: Rule, world: World) -> Loaded:
            return Loaded(random_world(world.board, rule, random))

        self._messages.say(_TRYING, seconds=math.inf)
        self._jobs.start(search, found)


def _wrapped(world: World, rule: Rule) -> World:
    if world.board.size:
        return world.on(Board(world.board.size, Surface.TORUS)).under(rule)
    board = wrapped_board_for(world.bounds)
    place = world.bounds if board.holds(world.bounds) else board.centred(world.bounds)
    return World.of(world.grid.cells().moved_to(place.left, place.top), board, rule, world.generation)
