"""A rule in plain words."""

from pylife.rules.alphabets import GOLLY
from pylife.rules.spelling import golly_suffix
from pylife.rules.tables import ALIVE, DEAD, SIDE_CLASSES, Table, classes_in, union
from pylife.text import listed

# By Golly's suffix: one neighbour, and several.
_NEIGHBOURS = {
    "": ("neighbour", "neighbours"),
    "V": ("side neighbour", "side neighbours"),
    "H": ("neighbour on a hexagonal grid", "neighbours on a hexagonal grid"),
}


def step_in_words(step: Table) -> str:
    births, survivals = _neighbours_in_words(step, DEAD), _neighbours_in_words(step, ALIVE)
    on_birth = f"A cell is born with {births}." if births else "No cell is born."
    on_survival = f"It survives with {survivals}." if survivals else "None survives."
    return f"{on_birth} {on_survival}"


def _neighbours_in_words(step: Table, centre: Table) -> str:
    """`2 or 3 neighbours`, or empty if no number will do."""
    counts, (one, several) = counts_in_words(step, centre), _NEIGHBOURS[golly_suffix(step)]
    return f"{counts} {one if counts == '1' else several}" if counts else ""


def counts_in_words(step: Table, centre: Table) -> str:
    """The numbers of neighbours that leave a dead, or a live, centre alive: `2 or 3`."""
    half, suffix, counts = step & centre, golly_suffix(step), []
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
