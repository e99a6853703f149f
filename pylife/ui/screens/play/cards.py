"""The card that floats over the board: work in progress, or what the tool in hand can do."""

from __future__ import annotations

from typing import NamedTuple

from pylife.analysis.explain import colour_in_words, explain
from pylife.engine.geometry import Box
from pylife.jobs.tasks import Kind
from pylife.render.pictures import View
from pylife.text import compact
from pylife.ui.screens.play.command_table import Command
from pylife.ui.session import Session
from pylife.ui.toolkit.sheet import Choice
from pylife.ui.toolkit.widgets import Look

_FOR_SELECTION = ("copy", "cut", "delete", "turn", "mirror", "flip", "fill", "duplicate", "identify")
_FOR_STAMP = ("turn", "mirror", "flip", "advance", "place")


class Card(NamedTuple):
    choices: list[Choice]
    text: str = ""
    progress: float | None = None
    subject: Box | None = None  # cells that it should not cover


def current_card(session: Session, table: dict[str, Command]) -> Card | None:
    game, hand, world = session.game, session.hand, session.world
    done = Choice("Done", hand.let_go, "done")
    if (task := game.tasks.slow_task) and task.kind is not Kind.RUN and not session.is_restoring:
        cancel = [Choice("Cancel", game.cancel, "close")]
        if task.goal is None or task.goal <= world.generation:
            return Card(cancel, "Working…")
        reached = max(world.generation, min(game.tasks.generation_reached, task.goal))
        progress = (reached - world.generation) / (task.goal - world.generation)
        return Card(cancel, f"Generation {compact(reached)} of {compact(task.goal)}", progress)
    if session.panel or hand.drag:
        return None
    if hand.stamp:
        return Card([*(table[name].choice for name in _FOR_STAMP), done], subject=hand.stamp.place)
    if hand.selection:
        return Card([*(table[name].choice for name in _FOR_SELECTION), done], subject=hand.selection)
    if cell := hand.explained:
        text = explain(world, cell).sentence
        if session.view is View.COLOUR:
            text += " " + colour_in_words(world, cell, session.settings.shows_ghosts)
        ask = table["identify"].choice._replace(label="What is this?", look=Look.PLAIN)
        return Card([ask, done], text, subject=Box(*cell, 1, 1).grown(1))
    return None
