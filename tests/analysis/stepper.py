"""Small boards of states, and a plain stepper for them that shares no code with pylife. A board is {(x, y): state}."""

from pylife.engine.cells import Cells
from pylife.engine.geometry import INFINITE
from pylife.engine.world import World
from pylife.rules.parsing import parse_rule


def drawn(text, left=0, top=0):
    """From rows of digits, with dots for state 0."""
    rows = enumerate(text.split(), top)
    return {(x, y): int(mark) for y, row in rows for x, mark in enumerate(row, left) if mark != "."}


def world_of(states, rule, board=INFINITE, generation=0):
    cells = Cells.union([Cells.of([place]).in_state(state) for place, state in states.items()])
    return World.of(cells, board, parse_rule(rule), generation)


def states_of(cells):
    return dict(zip(cells, cells.each_state.tolist(), strict=True))


def square(reach):
    return [(dx, dy) for dx in range(-reach, reach + 1) for dy in range(-reach, reach + 1) if dx or dy]


def generations(births, survivals, count):
    def becomes(state, around):
        if state < 2 and around.count(1) in (survivals if state else births):
            return 1
        return (state + 1) % count if state else 0

    return becomes


def life_history(state, around):
    count = sum(each % 2 for each in around)
    if state % 2:
        return state if count in (2, 3) and 6 not in around else 2 if state == 1 else 4
    return {4: 3, 6: 6}.get(state, 1) if count == 3 else state


def wireworld(state, around):
    return 1 if state == 3 and around.count(1) in (1, 2) else [0, 2, 3, 3][state]


# By spelling: the number of states, the neighbours, and a cell's next state from its own and theirs.
RULES = {
    "/2/3": (3, square(1), generations({2}, (), 3)),
    "345/2/4": (4, square(1), generations({2}, {3, 4, 5}, 4)),
    "12/2/4H": (4, [(x, y) for x, y in square(1) if x * y != -1], generations({2}, {1, 2}, 4)),
    "R2,C0,M1,S5..9,B6..7,NM": (2, square(2), generations({6, 7}, range(4, 9), 2)),
    "R2,C3,S2-4,B3,N+": (3, [(x, y) for x, y in square(2) if not x * y], generations({3}, {2, 3, 4}, 3)),
    "LifeHistory": (7, square(1), life_history),
    "WireWorld": (4, square(1), wireworld),
}


def around(states, place, rule, board=INFINITE):
    return [states.get(board.wrapped(place[0] + dx, place[1] + dy), 0) for dx, dy in RULES[rule][1]]


def step(states, rule, board=INFINITE):
    _, offsets, becomes = RULES[rule]
    places = board.box.points() if board.box else {(x - dx, y - dy) for x, y in states for dx, dy in [(0, 0), *offsets]}
    later = {place: becomes(states.get(place, 0), around(states, place, rule, board)) for place in places}
    return {place: state for place, state in later.items() if state}
