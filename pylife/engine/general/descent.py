"""Running the decision tree of a rule file on a picture, which is flat as in `kernels`.

Looking up is the slow part, and arithmetic is nearly free. So several levels of the tree are merged into one
table wherever that stays small, and the states of their inputs into one number. WireWorld takes one lookup a cell.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pylife.engine.arrays import Bytes
from pylife.rules.families import Offset, TreeRule

_LARGEST_MERGED = 1 << 20  # entries


class _Stage(NamedTuple):
    inputs: tuple[Offset, ...]
    table: NDArray[Any]  # flat. An entry is where its node starts in the next stage's table, or else the next state.


def descended(states: Bytes, pitch: int, rule: TreeRule) -> Bytes:
    size, nodes = len(states) - 2 * (pitch + 1), None
    for inputs, table in _stages(rule):
        first, *others = (states[(dy + 1) * pitch + dx + 1 :][:size] for dx, dy in inputs)
        key = first.copy()
        for digits, digit in enumerate(others, 2):
            key = key.astype(np.min_scalar_type(rule.states**digits - 1), copy=False)
            key *= rule.states
            key += digit
        nodes = table.take(key if nodes is None else nodes + key, mode="wrap")  # the mode that checks least
    assert nodes is not None
    return nodes


@lru_cache(maxsize=4)
def _stages(rule: TreeRule) -> list[_Stage]:
    stages: list[_Stage] = []
    for place, level in zip(rule.inputs, rule.levels, strict=True):
        if stages and stages[-1].table.size * rule.states <= _LARGEST_MERGED:
            inputs, table = stages.pop()
            stages.append(_Stage((*inputs, place), level[table].ravel()))
        else:
            stages.append(_Stage((place,), level.ravel()))
    widths = [rule.states ** len(stage.inputs) for stage in stages[1:]]
    tables = [
        *(stage.table * width for stage, width in zip(stages, widths, strict=False)),
        stages[-1].table.astype(np.uint8),
    ]
    return [_Stage(stage.inputs, table) for stage, table in zip(stages, tables, strict=True)]
