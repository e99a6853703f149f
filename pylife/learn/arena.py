"""A small board with dead edges, whose whole picture is one integer.

A solver runs thousands of tiny boards, and a call to numpy costs more than a generation of one. So each row is a run
of bits here, with one dead bit between rows, and `&`, `|` and `^` are set operations on pictures.
"""

from collections.abc import Iterable, Iterator, Sequence

from pylife.engine.cells import Cells, Point
from pylife.engine.circuit.int_stepper import stepper_for
from pylife.engine.geometry import Box
from pylife.rules.tables import Table

Bits = int


class Arena:
    def __init__(self, box: Box) -> None:
        self.box, self._pitch = box, box.width + 1
        self._everywhere = self.bits_in(box)

    def bits_of(self, points: Iterable[Point]) -> Bits:
        """The points lie on the board."""
        return sum(1 << (y - self.box.top + 1) * self._pitch + x - self.box.left + 1 for x, y in points)

    def bits_in(self, box: Box) -> Bits:
        return self.bits_of(box.overlap(self.box).points())

    def cells_of(self, bits: Bits) -> Cells:
        places = (divmod(bit - 1, self._pitch) for bit, digit in enumerate(reversed(f"{bits:b}")) if digit == "1")
        return Cells.of((x + self.box.left, y + self.box.top - 1) for y, x in places)

    def grown(self, bits: Bits) -> Bits:
        """With every neighbour of its cells."""
        wider = bits | bits << 1 | bits >> 1
        return (wider | wider << self._pitch | wider >> self._pitch) & self._everywhere

    def run(self, bits: Bits, step: Table, switched: Sequence[Table] = ()) -> Iterator[Bits]:
        """This picture and all that follow. The `switched` neighbourhoods have the opposite of their usual outcome.

        Each switch has a circuit of its own, so that trying many sets of them makes no new circuits.
        """
        first, *others = (stepper_for(table, self._pitch) for table in (step, *switched))
        while True:
            yield bits
            following = first(bits)
            for other in others:
                following ^= other(bits)
            bits = following & self._everywhere


def shape_of(bits: Bits) -> Bits:
    """The same number, wherever in its arena the picture stands."""
    return bits // (bits & -bits) if bits else 0
