"""Solving a puzzle by trying every set of moves, fewest first."""

from collections.abc import Iterator
from itertools import combinations

from pylife.learn.judging import judge
from pylife.learn.moves import Moves
from pylife.learn.puzzles import Puzzle


def answers(puzzle: Puzzle, most_moves: int) -> Iterator[Moves]:
    for count in range(most_moves + 1):
        for moves in combinations(puzzle.possible_moves, count):
            if puzzle.allows(moves) and not judge(puzzle, moves).fault:
                yield moves
