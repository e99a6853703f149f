"""apgcodes, the names that Catagolue gives to objects: `xs4_33` is the block and `xq4_153` the glider.

After the `_` come strips five rows high, with `z` between them. Each character is one column, lowest bit on top,
except that `w`, `x` and `y` with a digit stand for runs of empty columns.
"""

import re
import string
from collections import defaultdict

from pylife.engine.cells import Cells
from pylife.engine.geometry import Board
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats import rule_field
from pylife.formats.pattern import About, Pattern
from pylife.formats.scanning import CHUNK
from pylife.rules.rule import Rule
from pylife.rules.spelling import titled
from pylife.text import counted, quoted

_DIGITS = string.digits + string.ascii_lowercase
_STRIP_HEIGHT = 5
_LONGEST_GAP = 4 + 35
_CODE = re.compile(
    r"x(?<![\w-]x)(?P<kind>[spq])(?P<number>[0-9]{1,9})_(?P<strips>[0-9a-z]++)(?!\w|\.[a-z])"
    r"(?:/(?P<rule>[bgrx][0-9a-z_-]{1,200}))?"
)
_MOST_TRIED = 1 << 26  # cells times generations spent on checking a period: a few hundredths of a second


def decode(code: str) -> Cells:
    """The cells of a code, with or without its prefix, from (0, 0)."""
    if len(code) > CHUNK:
        raise LifeError(f"The apgcode passes the limit of {CHUNK:,} characters.")
    points: list[tuple[int, int]] = []
    x = top = 0
    for token in re.findall(r"(?s)y[0-9a-z]|.", code.rpartition("_")[2]):
        if token == "y" or token[0] not in _DIGITS:
            raise LifeError(f"The apgcode {quoted(code)} is broken at {quoted(token)}.")
        if token == "z":
            x, top = 0, top + _STRIP_HEIGHT
        elif token[0] in "wxy":
            x += "wxy".index(token[0]) + 2 + int(token[1:] or "0", 36)
        else:
            points += [(x, top + row) for row in range(_STRIP_HEIGHT) if int(token, 32) >> row & 1]
            x += 1
    return Cells.of(points)


def encode(cells: Cells) -> str:
    """The strips of the cells as they stand, with no prefix. A canonical code is the best of all orientations."""
    strips: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
    for x, y in cells.moved_to(0, 0):
        strips[y // _STRIP_HEIGHT][x] |= 1 << y % _STRIP_HEIGHT
    return "z".join(_strip(strips[number]) for number in range(max(strips, default=-1) + 1)) or "0"


def _strip(columns: dict[int, int]) -> str:
    parts, next_x = [], 0
    for x in sorted(columns):
        parts += [_gap(x - next_x), _DIGITS[columns[x]]]
        next_x = x + 1
    return "".join(parts)


def _gap(width: int) -> str:
    longest, rest = divmod(width, _LONGEST_GAP)
    return "yz" * longest + (("", "0", "w", "x")[rest] if rest < 4 else "y" + _DIGITS[rest - 4])


def find(text: str) -> int | None:
    code = _CODE.search(text)
    return code.start() if code else None


def read(text: str, start: int) -> Pattern | None:
    """The prefix promises a population or a period, which is checked.

    A code that fails the check is damaged or meant for another rule. If it stands among other words, it is passed over.
    """
    code = _CODE.match(text, start)
    if code is None:
        return None
    field = rule_field.read(code["rule"] or "")
    name, number = text[start : code.end("strips")], int(code["number"])
    cells, notices = decode(name), field.notices
    is_meant = len(text) < CHUNK and (text.strip() == code[0] or text.endswith("/object/", 0, start))
    if code["kind"] == "s" and cells.population != number:
        if not is_meant:
            return None
        found = counted(cells.population, "cell")
        raise LifeError(f"The apgcode {quoted(name)} is damaged: it promises {number:,} and holds {found}.")
    if not _may_recur(cells, field.rule, 1 if code["kind"] == "s" else number):
        if not is_meant:
            return None
        notices += (f"Under {titled(field.rule)} it does not do what its code says: it may be for another rule.",)
    return Pattern(cells, field.rule, about=About.of(name, "", []), notices=notices)


def _may_recur(cells: Cells, rule: Rule, period: int) -> bool:
    """False only if the cells were run for the period and did not return to their shape."""
    room = cells.bounds.grown(period + 1)
    if room.area * period > _MOST_TRIED or max(room.width, room.height) > 1000 or rule.has_birth_on_zero:
        return True
    board = Board((room.width, room.height))
    start = World.of(cells.moved_to(*board.centred(cells.bounds)[:2]), board, rule)
    return start.advance(period).grid.cells().moved_to(0, 0) == cells.moved_to(0, 0)
