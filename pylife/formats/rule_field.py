"""The rule as files write it, such as `B3/S23:T8,8`, where the suffix gives the board.

A step with no B or S gives survival first: `23/3` is Life. `History` or `Super` after a rule adds marker states.
"""

import re
from typing import NamedTuple

from pylife.engine.geometry import Board
from pylife.engine.surface import Surface
from pylife.errors import LifeError
from pylife.rules.parsing import MAX_CHARACTERS, OtherFamilyError, RuleError, parse_rule
from pylife.rules.rule import LIFE, Rule
from pylife.rules.spelling import for_files, for_people, titled
from pylife.text import quoted

BOUNDARY_CELLS = "Its boundary cells (state 6) would kill their neighbours in Golly; here they are only dead."

_SURFACES = {"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}
_NAME = re.compile(r"(?i)(?![bs][0-9]|[gr][0-9]+[,b])[a-z][\w-]{2}[^+|*]*(?<!/)")  # a word, as rule tables have
# Words after a rule: in brackets, behind a comment sign or a dash, or a name after its last digit.
REMARK = re.compile(
    r"""(?x) (?<=[^\s+|*(]) (?: \s++\( | \s*+(?:\#|//|;) | \s++-++\s | ,\s++[A-Za-z]{3} )
      | (?<=[0-9]) \s++ (?!History|Super|Life$) [A-Z][a-z]{2}"""
)
_BARE_STEP = re.compile(r"(?i)((?:[0-8][0-8a-z-]*+)?) */ *((?:[0-8][0-8a-z-]*?)?)([vh]?)")
# Files spell rules with Hensel's letters, which can make a rule far longer than it was when typed within the limit.
_MAX_WRITTEN = 16 * MAX_CHARACTERS


class RuleField(NamedTuple):
    rule: Rule = LIFE
    board: Board | None = None
    has_marks: bool = False  # History and Super rules: odd states are alive, and the rest only annotate
    notices: tuple[str, ...] = ()


def read(text: str) -> RuleField:
    if remark := REMARK.search(text, 0, _MAX_WRITTEN):
        text = text[: remark.start()]
    spelling, _, surface = (part.strip() for part in text.partition(":"))
    board = _read_surface(surface) if surface else None
    base = re.sub(r"(?i)(?<=.)(history|super)$", "", spelling)
    has_marks = base != spelling
    if bare := _BARE_STEP.fullmatch(base):
        try:
            rule, how = _read_rule(f"B{bare[2]}/S{bare[1]}{bare[3]}"), "survival first, as files write it"
        except RuleError:
            if not re.search("(?i)[a-e]", base):
                raise
            rule, how = _read_rule(base), "birth first, with its letters as side counts"
        notice = f"The rule {quoted(base)} was read {how}: {titled(rule)}."
        return RuleField(rule, board, has_marks, (notice,))
    return RuleField(_read_rule(base) if base else LIFE, board, has_marks)


def doubts(assumed: Rule, text: str, start: int) -> tuple[str, ...]:
    """A notice if the cells came with no rule, but the words before them mention one that is not Life."""
    mentions = re.findall(r"(?i)\b[BS][0-8][0-8a-z-]{0,99}+/[BS][0-8a-z-]{0,99}+", text[max(0, start - 2000) : start])
    if assumed != LIFE or not mentions or {"B3/S23", "S23/B3"} & set(map(str.upper, mentions)):
        return ()
    return (f"It gives no rule, so it runs as Life, though the text mentions {quoted(mentions[-1])}.",)


def write(rule: Rule, board: Board | None) -> str:
    if board is None or board.size is None:
        return for_files(rule)
    return f"{for_files(rule)}:{'T' if board.surface.joins_edges else 'P'}{board.size[0]},{board.size[1]}"


def _read_rule(text: str) -> Rule:
    try:
        rule = parse_rule(text, _MAX_WRITTEN)
    except OtherFamilyError:
        raise
    except RuleError:
        if _NAME.fullmatch(text[:200]):
            raise LifeError(
                f"pylife does not run the rule {quoted(text, 60)}: it is not a rule that it knows."
            ) from None
        raise
    if len(text) > MAX_CHARACTERS and len(re.sub("[ BS]", "", for_people(rule))) > MAX_CHARACTERS:
        return parse_rule(text)  # raises the error for a rule that is too long
    return rule


def _read_surface(text: str) -> Board:
    plain = re.fullmatch(r"(?i)([PT]) *([0-9]{1,9})(?: *, *([0-9]{1,9}))?", text)
    if plain and all(size := (int(plain[2]), int(plain[3] or plain[2]))):
        return Board(size, Surface.of(plain[1] in "Tt"))
    if plain:
        kind = "a tube or strip, endless one way"
    elif re.match(r"(?i)T.*[+-]", text):
        kind = "a torus with a shift"
    else:
        kind = _SURFACES.get(text[0].upper(), "not one that it knows")
    raise LifeError(f"pylife does not run the surface {quoted(':' + text)}: it is {kind}.")
