"""Rule to text."""

from collections.abc import Callable
from functools import cache, lru_cache

from pylife.rules.alphabets import GOLLY, SIDE_COUNT, Alphabet
from pylife.rules.names import named_rules
from pylife.rules.parsing import parse_rule
from pylife.rules.rule import Rule, Term
from pylife.rules.tables import ALIVE, DEAD, Table, union


def for_files(rule: Rule) -> str:
    """Always with B and S, so that no other program misreads it. LifeViewer reads two steps joined by |."""
    if len(rule.steps) <= 2:
        return "|".join(map(golly_step, rule.steps))
    return _joined(rule.terms, golly_step, space="")


def for_people(rule: Rule) -> str:
    """As one would type it in the rule box."""
    return _joined(rule.terms, shortest_step, space=" ")


def name_of(rule: Rule) -> str | None:
    return _names().get(rule)


@cache
def _names() -> dict[Rule, str]:
    return {parse_rule(spelling): name for name, spelling in named_rules().items()}


def titled(rule: Rule) -> str:
    """`Life B3/S23`, or only the spelling when the rule has no name."""
    return f"{name_of(rule) or ''} {for_people(rule)}".lstrip()


def golly_step(step: Table) -> str:
    """The shortest spelling with B and S. Every step that the parser reads has one."""
    return _golly_spellings(step)[golly_suffix(step)]


def can_be_spelled(step: Table) -> bool:
    return bool(_golly_spellings(step))


def golly_suffix(step: Table) -> str:
    """`V` or `H` if the step is best spelled as counting only the sides or a hexagon, and otherwise empty."""
    spellings = _golly_spellings(step)
    return min(spellings, key=lambda suffix: len(spellings[suffix]), default="")


def goes_by_count(step: Table) -> bool:
    """Whether only the number of live neighbours matters, and not their places."""
    spelling = _golly_spellings(step).get(golly_suffix(step))
    return spelling is not None and spelling == spelling.upper()


@lru_cache(maxsize=1024)
def _golly_spellings(step: Table) -> dict[str, str]:
    """By suffix. A lopsided table may have none."""
    return {
        suffix: f"B{halves[0]}/S{halves[1]}{suffix}"
        for suffix, alphabet in GOLLY.items()
        if (halves := halves_of(step, alphabet))
    }


def shortest_step(step: Table) -> str:
    """Side counts where the step needs letters and they can say it, else B and S."""
    halves = halves_of(step, SIDE_COUNT)
    return "/".join(halves) if halves and not goes_by_count(step) else golly_step(step)


def halves_of(step: Table, alphabet: Alphabet) -> tuple[str, str] | None:
    """The birth and survival halves, or None if this alphabet cannot say the step."""
    births, survivals = _half(step, DEAD, alphabet), _half(step, ALIVE, alphabet)
    return None if births is None or survivals is None else (births, survivals)


def _half(step: Table, centre: Table, alphabet: Alphabet) -> str | None:
    text, covered = "", 0
    for total, letters in enumerate(alphabet):
        present = [letter for letter, table in letters.items() if not table & centre & ~step]
        absent = [letter for letter in letters if letter not in present]
        covered |= union(letters[letter] for letter in present)
        if not present:
            continue
        if not absent:
            text += str(total)
        elif alphabet is not SIDE_COUNT and len(absent) + 1 < len(present):
            text += f"{total}-{''.join(absent)}"
        else:
            text += f"{total}{''.join(present)}"
    return text if covered & centre == step & centre else None


def _joined(terms: tuple[Term, ...], spell: Callable[[Table], str], space: str) -> str:
    return f"{space}+{space}".join(
        ("" if times == 1 else f"{times}{space}*{space}")
        + (spell(body) if isinstance(body, int) else f"({_joined(body, spell, space)})")
        for times, body in terms
    )
