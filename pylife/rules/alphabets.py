"""The ways in which the notations divide neighbourhoods: a digit for the total, letters within it."""

from pylife.rules.tables import (
    CENTRE,
    CORNERS,
    HEXAGON,
    MOORE,
    NE,
    NW,
    SE,
    SIDE_CLASSES,
    SIDES,
    SW,
    TOTALS,
    E,
    N,
    S,
    Table,
    W,
    union,
    with_count,
)

# For each total, the table of each letter. A total that letters do not divide has the one letter "".
Alphabet = list[dict[str, Table]]

# One arrangement for each of Alan Hensel's letters. Totals above four are these with live and dead swapped.
_HENSEL_EXAMPLES = {
    1: {"c": NW, "e": N},
    2: {"a": NW | N, "c": NW | NE, "e": N | W, "i": W | E, "k": NW | E, "n": NE | SW},
    3: {
        "a": NW | N | W,
        "c": NW | NE | SW,
        "e": N | W | E,
        "i": NW | N | NE,
        "j": N | NE | W,
        "k": N | E | SW,
        "n": NW | NE | W,
        "q": N | NE | SW,
        "r": NW | W | E,
        "y": NW | E | SW,
    },
    4: {
        "a": NW | N | NE | W,
        "c": CORNERS,
        "e": SIDES,
        "i": NW | NE | W | E,
        "j": N | W | E | SW,
        "k": NW | N | E | SW,
        "n": NW | N | NE | SW,
        "q": N | NE | E | SW,
        "r": NW | N | W | E,
        "t": NW | W | E | SW,
        "w": N | NE | W | SW,
        "y": NW | NE | E | SW,
        "z": NE | W | E | SW,
    },
}
_CLOCKWISE = [N, NE, E, SE, S, SW, W, NW]


def _turned_and_mirrored(arrangement: int) -> Table:
    places = [place for place, cell in enumerate(_CLOCKWISE) if arrangement & cell]
    images = (
        sum(_CLOCKWISE[(turn + mirror * place) % 8] for place in places) for turn in (0, 2, 4, 6) for mirror in (1, -1)
    )
    return union(1 << image | 1 << (image | CENTRE) for image in images)


def _hensel_letters(total: int) -> dict[str, Table]:
    if total in (0, 8):
        return {"": TOTALS[total]}
    swap = MOORE if total > 4 else 0
    examples = _HENSEL_EXAMPLES[min(total, 8 - total)]
    return {letter: _turned_and_mirrored(example ^ swap) for letter, example in examples.items()}


SIDE_COUNT: Alphabet = [
    {side_class.letter: table for side_class, table in SIDE_CLASSES.items() if side_class.total == total}
    for total in range(9)
]

# Golly's notation, by its suffix.
GOLLY: dict[str, Alphabet] = {
    "": [_hensel_letters(total) for total in range(9)],
    "V": [{"": with_count(total, SIDES)} for total in range(5)],
    "H": [{"": with_count(total, HEXAGON)} for total in range(7)],
}
