"""One step of each family of rules, on a picture of states.

A picture is a flat array whose rows are `pitch` long, so a neighbour is a fixed distance away and every operation
runs over contiguous bytes. The result is shorter at each end by the `margin` that has no full neighbourhood.
What comes out within `reach` of the end of a row is meaningless, and callers cut it off.
"""

from functools import cache

import numpy as np

from pylife.engine.arrays import Bytes, Flags
from pylife.engine.circuit.int_stepper import stepper_for
from pylife.engine.general.counting import is_among, live_neighbours
from pylife.engine.general.descent import descended
from pylife.rules.families import Generations, History, Mark, RangeRule, TreeRule, TwoStateRule
from pylife.rules.rule import BitRule, Rule
from pylife.rules.tables import HEXAGON, MOORE, SIDES, cells_that_matter

_BAND = 1 << 17  # cells at a time, so that the arrays of a step stay in cache

# What a state of History or Super becomes when its cell is born, and when it dies. Others become 1, and 0.
_BORN_AS = {Mark.MARKED_OFF: Mark.MARKED_ON, Mark.WALL: Mark.WALL, 8: 7}
_DIES_TO: dict[int, int] = {
    Mark.ON: Mark.ONCE_ON,
    Mark.MARKED_ON: Mark.MARKED_OFF,
    Mark.ON_SINCE_START: Mark.MARKED_OFF,
}
_DIES_TO |= {7: 8, 9: 10, 11: 12}  # Super's other marks and trails
_LIVES = 32  # added to a state, in the table of what it becomes


def stepped(padded: Bytes, rule: Rule, generation: int) -> Bytes:
    """The next generation of pictures indexed [..., y, x], less the border of `rule.reach` around each."""
    reach, pitch, states = rule.reach, padded.shape[-1], padded.reshape(-1)
    margin, result = reach * (pitch + 1), np.empty(padded.shape, np.uint8)
    band = max(_BAND, 16 * margin)
    for start in range(0, len(states) - 2 * margin, band):
        part = _next_states(states[start : start + band + 2 * margin], pitch, margin, rule, generation)
        result.reshape(-1)[start + margin :][: len(part)] = part
    return result[..., reach:-reach, reach:-reach]


def _next_states(states: Bytes, pitch: int, margin: int, rule: Rule, generation: int) -> Bytes:
    own = states[margin:-margin]
    match rule:
        case BitRule() | RangeRule():
            return _lives(states, pitch, margin, rule, generation).view(np.uint8)
        case Generations():
            lives = _lives((states == 1).view(np.uint8), pitch, margin, rule.base, generation) & (own < 2)
            aged: Bytes = own + ((own != 0) ^ lives).view(np.uint8)  # all advance but survivors, and the empty not born
            aged *= (aged <= rule.states - 1).view(np.uint8)
            return aged
        case History():
            lives = _lives(states & np.uint8(1), pitch, margin, rule.base, generation)
            if (walls := states == Mark.WALL.value).any():
                lives &= ~(_beside(walls, pitch, margin, rule.base) & (own & np.uint8(1)).view(np.bool_))
            keys = own + lives.view(np.uint8) * np.uint8(_LIVES)
            return np.frombuffer(keys.tobytes().translate(_next_marks()), np.uint8)  # twice as fast as `take`
    assert isinstance(rule, TreeRule)
    return descended(states, pitch, rule)


def _lives(alive: Bytes, pitch: int, margin: int, rule: TwoStateRule, generation: int) -> Flags:
    if isinstance(rule, RangeRule):
        counts, (births, survivals) = live_neighbours(alive, pitch, rule), rule.step_at(generation)
        is_alive = alive[margin:-margin].view(np.bool_)
        return (is_among(counts, survivals) & is_alive) | (is_among(counts, births) & ~is_alive)
    # Any table is a circuit, which runs on all the cells at once as the bits of one integer.
    packed = np.packbits(alive, bitorder="little")
    bits = stepper_for(rule.step_at(generation), pitch)(int.from_bytes(packed.tobytes(), "little"))
    octets = np.frombuffer(bits.to_bytes(len(packed) + margin, "little", signed=True), np.uint8, len(packed))
    return np.unpackbits(octets, bitorder="little")[margin : len(alive) - margin].view(np.bool_)


def _beside(walls: Flags, pitch: int, margin: int, rule: TwoStateRule) -> Flags:
    """Which cells touch a wall. Where a rule counts only the sides or a hexagon, the other corners do not touch."""
    counted = isinstance(rule, BitRule) and cells_that_matter(rule.union) & MOORE
    touching = counted if counted in (SIDES, HEXAGON) else MOORE
    starts = [margin + (bit // 3 - 1) * pitch + bit % 3 - 1 for bit in range(9) if touching >> bit & 1]
    is_beside: Flags = np.any([walls[start:][: len(walls) - 2 * margin] for start in starts], axis=0)
    return is_beside


@cache
def _next_marks() -> bytes:
    """By state, and _LIVES more if the cell is alive next."""
    dead = [_DIES_TO.get(state, 0) if state % 2 else state for state in range(_LIVES)]
    alive = [state if state % 2 else _BORN_AS.get(state, Mark.ON) for state in range(_LIVES)]
    return bytes(dead + alive).ljust(256, b"\0")
