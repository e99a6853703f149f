"""Why one cell will live, die or be born, and what its colour means."""

from typing import NamedTuple

from pylife.engine.cells import Point
from pylife.engine.geometry import Box
from pylife.engine.world import World
from pylife.rules.spelling import golly_step
from pylife.rules.tables import ALIVE, CENTRE, DEAD, HEXAGON, MOORE, SIDES, SideClass
from pylife.rules.wording import counts_in_words
from pylife.text import counted


class Explanation(NamedTuple):
    neighbours: dict[Point, bool]  # those that this step counts, and whether each is alive
    sentence: str


def explain(world: World, cell: Point) -> Explanation:
    step, steps = world.rule.step_at(world.generation), len(world.rule.steps)
    spelling = golly_step(step)
    counting = {"V": SIDES, "H": HEXAGON}.get(spelling[-1], MOORE)
    places = [world.board.wrapped(cell[0] + bit % 3 - 1, cell[1] + bit // 3 - 1) for bit in range(9)]
    alive = {place: world.is_alive(*place) for place in places}
    neighbourhood = sum(alive[place] << bit for bit, place in enumerate(places))
    is_alive, will_be_alive = bool(neighbourhood & CENTRE), bool(step >> neighbourhood & 1)

    outcome = [["stay dead", "be born"], ["die", "live on"]][is_alive][will_be_alive]
    when = f"In step {world.generation % steps + 1:,} of {steps:,}, this" if steps > 1 else "This"
    has = counted((neighbourhood & counting).bit_count(), "live neighbour")
    if spelling != spelling.upper():
        has += f" ({(neighbourhood & SIDES).bit_count()} at the sides)"
    needs, act = counts_in_words(step, ALIVE if is_alive else DEAD), "survival" if is_alive else "birth"
    rule = f"{act} takes {needs}" if needs else f"this rule has no {act}"
    sentence = f"{when} cell will {outcome}: it has {has}, {'and' if will_be_alive else 'but'} {rule}."
    neighbours = [place for bit, place in enumerate(places) if counting >> bit & 1]
    return Explanation({place: alive[place] for place in neighbours if world.board.holds(Box(*place, 1, 1))}, sentence)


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
    origins = ["drawn"] * (birth == 0) + [f"born with {_in_words(born)}" for born in scheme.births[birth : birth + 1]]
    since = f"has just survived with {_in_words(scheme.survivals[shade - 1])}" if shade else "is new"
    counts_fewer = golly_step(world.rule.step_at(world.generation))[-1] in "VH"
    return (
        f"Its colour{', which counts all eight,' * counts_fewer} says that it was {' or '.join(origins)}, and {since}."
    )


def _in_words(side_class: SideClass) -> str:
    return f"{counted(side_class.total, 'neighbour')} ({side_class.sides} at the sides)"
