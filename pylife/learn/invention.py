"""Puzzles made to order, from the recipes in assets/puzzle_recipes.toml. The id alone decides what one is.

Each is made backwards: first a board that meets the goal, then some moves are undone. The solver then proves that
no fewer moves will do.
"""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple, TypeVar

from pylife.engine.cells import EMPTY, Cells
from pylife.engine.geometry import Board, Box
from pylife.engine.turns import orientations
from pylife.formats import apgcode
from pylife.formats.pattern import Pattern
from pylife.learn.judging import judge
from pylife.learn.moves import Moves
from pylife.learn.puzzles import Goal, Puzzle
from pylife.learn.solver import answers
from pylife.resources import asset

T = TypeVar("T")

LEVELS = ("easy", "medium", "hard")
_DAILY, _DAILY_LEVEL = "day", "medium"
_MARGIN = 2  # cells between the area and the edge of the board
_FEWEST_CELLS = 4  # in a start or a target


class _Recipe(NamedTuple):
    goal: str
    title: str
    sentence: str
    hint: str
    moves: int
    generations: int
    side: int  # of the area
    cells: int = 0  # that are scattered over it
    objects: Sequence[str] = ()  # or still lifes that are, as apgcodes
    chosen: int = 0  # of those
    switches: str = ""


class _Dice:
    """Python promises that `random()` gives the same numbers in every version, and promises that of nothing else."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def one_of(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def some_of(self, items: Sequence[T], count: int) -> list[T]:
        return sorted(items, key=lambda _: self._random())[:count]


def daily_id(day: date) -> str:
    return f"{_DAILY}/{day}"


def another_id(level: str, number: int) -> str:
    return f"{level}/{number}"


def is_invented(id: str) -> bool:
    return id.partition("/")[0] in (_DAILY, *LEVELS)


def level_of(id: str) -> str:
    kind = id.partition("/")[0]
    return _DAILY_LEVEL if kind == _DAILY else kind


@lru_cache(maxsize=8)
def invented(id: str) -> Puzzle:
    dice = _Dice(id)
    recipe = dice.one_of(_recipes()[level_of(id)])
    while not (puzzle := _tried(id, recipe, dice)):
        pass
    return puzzle


@cache
def _recipes() -> dict[str, list[_Recipe]]:
    file = tomllib.loads(asset("puzzle_recipes.toml").read_text("utf-8"))
    return {level: [_Recipe(**file["words"][each["goal"]], **each) for each in file[level]] for level in LEVELS}


def _tried(id: str, recipe: _Recipe, dice: _Dice) -> Puzzle | None:
    board, goal, (count, generations) = Board((recipe.side + 2 * _MARGIN,) * 2), Goal(recipe.goal), recipe[4:6]
    area = board.centred(Box(0, 0, recipe.side, recipe.side))
    pattern = Pattern(_scattered(recipe, area, dice), board=board)
    sentence = recipe.sentence.format(generations="1 step" if generations == 1 else f"{generations} steps")
    words = recipe.title, goal, sentence, recipe.hint
    puzzle = Puzzle(id, *words, generations, count, count + 2, pattern, pattern, area, switches=recipe.switches)
    if goal in (Goal.STILL, Goal.VANISH) and judge(puzzle, ()).fault:
        return None
    moves: Moves = tuple(dice.some_of(puzzle.possible_moves, count))
    if goal in (Goal.STILL, Goal.VANISH):
        puzzle = replace(puzzle, start=puzzle.pattern_after(moves))
    else:
        target = puzzle.arena.cells_of(next(islice(puzzle.pictures_after(moves), generations, None)))
        puzzle = replace(puzzle, solved=puzzle.pattern_after(moves), target=target)
        if target.population < _FEWEST_CELLS:
            return None
    is_too_easy = puzzle.start.cells.population < _FEWEST_CELLS or next(answers(puzzle, count - 1), None) is not None
    return None if is_too_easy else puzzle


def _scattered(recipe: _Recipe, area: Box, dice: _Dice) -> Cells:
    if not recipe.objects:
        return Cells.of(dice.some_of(area.points(), recipe.cells))
    cells = EMPTY
    for code in dice.some_of(recipe.objects, recipe.chosen):
        turned = dice.one_of(orientations(apgcode.decode(code)))
        corners = Box(area.left, area.top, area.width - turned.bounds.width + 1, area.height - turned.bounds.height + 1)
        cells = Cells.union([cells, turned.moved_to(*dice.one_of(corners.points()))])
    return cells
