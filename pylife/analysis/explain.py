"""Why one cell will live, die or be born, and what its colour means."""

from typing import NamedTuple

from pylife.engine.cells import Point
from pylife.engine.colours import ColourScheme
from pylife.engine.geometry import Box
from pylife.engine.world import World
from pylife.rules.spelling import goes_by_count, golly_suffix
from pylife.rules.tables import ALIVE, CENTRE, DEAD, HEXAGON, MOORE, SIDES, SideClass, Table
from pylife.rules.wording import counts_in_words
from pylife.text import counted

_COUNTED = {"": MOORE, "V": SIDES, "H": HEXAGON}  # by Golly's suffix

# By whether the cell is alive, and whether it will be.
_OUTCOMES = {
    (False, False): "{This} cell will stay dead: it has {neighbours}, but birth takes {counts}.",
    (False, True): "{This} cell will be born: it has {neighbours}, and birth takes {counts}.",
    (True, False): "{This} cell will die: it has {neighbours}, but survival takes {counts}.",
    (True, True): "{This} cell will live on: it has {neighbours}, and survival takes {counts}.",
}
_NO_BIRTH = "{This} cell will stay dead: it has {neighbours}, but this rule has no birth."
_NO_SURVIVAL = "{This} cell will die: it has {neighbours}, but this rule has no survival."


class Explanation(NamedTuple):
    neighbours: dict[Point, bool]  # those that this step counts, and whether each is alive
    sentence: str


def counted_neighbours(step: Table) -> int:
    """Which of the eight the step counts, as a neighbourhood."""
    return _COUNTED[golly_suffix(step)]


def explain(world: World, cell: Point) -> Explanation:
    counting = counted_neighbours(world.rule.step_at(world.generation))
    places = [world.board.wrapped(cell[0] + bit % 3 - 1, cell[1] + bit // 3 - 1) for bit in range(9)]
    alive = {place: world.is_alive(*place) for place in places}
    neighbourhood = sum(1 << bit for bit, place in enumerate(places) if alive[place])
    neighbours = [place for bit, place in enumerate(places) if counting >> bit & 1]
    on_board = {place: alive[place] for place in neighbours if world.board.holds(Box(*place, 1, 1))}
    return Explanation(on_board, _outcome_in_words(world, neighbourhood, counting))


def _outcome_in_words(world: World, neighbourhood: int, counting: int) -> str:
    step, steps = world.rule.step_at(world.generation), len(world.rule.steps)
    is_alive, will_be_alive = bool(neighbourhood & CENTRE), bool(step >> neighbourhood & 1)
    neighbours = counted((neighbourhood & counting).bit_count(), "live neighbour")
    if not goes_by_count(step):
        neighbours = f"{neighbours} ({(neighbourhood & SIDES).bit_count()} at the sides)"
    if counts := counts_in_words(step, ALIVE if is_alive else DEAD):
        sentence = _OUTCOMES[is_alive, will_be_alive]
    else:
        sentence = _NO_SURVIVAL if is_alive else _NO_BIRTH
    opening = f"In step {world.generation % steps + 1:,} of {steps:,}, this" if steps > 1 else "This"
    return sentence.format(This=opening, neighbours=neighbours, counts=counts)


def colour_in_words(world: World, cell: Point, shows_ghosts: bool) -> str:
    scheme = world.scheme
    code = int(world.grid.colour_codes(Box(*cell, 1, 1), 0)[0, 0]) if world.is_coloured else 0
    if shows_ghosts and any(code == scheme.code(colour, ghost=True) for colour in scheme.colours):
        return "Its colour is a ghost’s: another of the rule’s steps would have made it alive."
    if not world.is_alive(*cell):
        return "It is black because it is dead."
    if world.generation and not world.is_coloured:
        return "Its colour will say more after the next step."
    birth, shade = next((colour for colour in scheme.colours if code == scheme.code(colour)), (0, 0))
    origin = _origin_in_words(scheme, birth)
    since = f"has just survived with {_in_words(scheme.survivals[shade - 1])}" if shade else "is new"
    if golly_suffix(world.rule.step_at(world.generation)):  # the step counts fewer neighbours than colours do
        return f"Its colour, which counts all eight, says that it was {origin}, and {since}."
    return f"Its colour says that it was {origin}, and {since}."


def _origin_in_words(scheme: ColourScheme, birth: int) -> str:
    """A cell that was drawn has the colour of the first birth class."""
    if not scheme.births:
        return "drawn"
    neighbours = _in_words(scheme.births[birth])
    return f"born with {neighbours}" if birth else f"drawn or born with {neighbours}"


def _in_words(side_class: SideClass) -> str:
    return f"{counted(side_class.total, 'neighbour')} ({side_class.sides} at the sides)"
