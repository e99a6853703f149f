"""A rule in plain words."""

from pylife.rules.alphabets import GOLLY
from pylife.rules.spelling import golly_step
from pylife.rules.tables import ALIVE, DEAD, SIDE_CLASSES, Table, classes_in, union
from pylife.text import listed

_NEIGHBOURS = {"": "neighbour{}", "V": "side neighbour{}", "H": "neighbour{} on a hexagonal grid"}


def step_in_words(step: Table) -> str:
    suffix = _suffix_of(step)
    births, survivals = (
        counts and f"{counts} {_NEIGHBOURS[suffix].format('s' * (counts != '1'))}"
        for counts in (counts_in_words(step, centre) for centre in (DEAD, ALIVE))
    )
    born = f"A cell is born with {births}" if births else "No cell is born"
    return f"{born}. " + (f"It survives with {survivals}." if survivals else "None survives.")


def _suffix_of(step: Table) -> str:
    suffix = golly_step(step)[-1]
    return suffix if suffix in GOLLY else ""


def counts_in_words(step: Table, centre: Table) -> str:
    """The numbers of neighbours that leave a dead, or a live, centre alive: `2 or 3`."""
    half, suffix, counts = step & centre, _suffix_of(step), []
    for total, letters in enumerate(GOLLY[suffix]):
        whole = union(letters.values()) & centre
        classes = classes_in(half & whole)
        if half & whole == whole:
            counts.append(str(total))
        elif classes and union(SIDE_CLASSES[side_class] for side_class in classes) & centre == half & whole:
            counts.append(f"{total} ({listed([side_class.sides for side_class in classes])} at the sides)")
        elif classes:
            counts.append(f"{total} (in some shapes)")
    return listed(counts) if counts else ""
