"""Starting points that several topics share."""

import numpy as np

from pylife.engine.geometry import Board
from pylife.engine.world import World
from pylife.play.loading import random_world
from pylife.rules.rule import LIFE, Rule


def torus_soup(side: int, rule: Rule = LIFE) -> World:
    """One third alive, and the same every time."""
    return random_world(Board((side, side), wrap=True), rule, np.random.default_rng(1))
