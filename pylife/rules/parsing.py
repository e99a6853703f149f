"""Text to rule.

rule = term { ("+" | "|") term }
term = [ count "*" ] ( step | name | "(" rule ")" )
"""

import re
from typing import NoReturn

from pylife.errors import LifeError
from pylife.rules.alphabets import GOLLY, SIDE_COUNT, Alphabet
from pylife.rules.names import spelling_of_name
from pylife.rules.rule import BitRule, Rule, Term, length_of
from pylife.rules.tables import Table, step_of, union
from pylife.text import listed, quoted

MAX_CHARACTERS = 4096
MAX_DEPTH = 32
MAX_STEPS = 100_000

_WORD = re.compile(r"[^+|*()]*")
_COUNT = re.compile(r"([0-9]+)\*")
_TOTAL = re.compile(r"([0-9])(-?)([ac-gi-rt-uw-z]*)")  # b, s, h and v begin a half or end a step
_SIDE_TOTAL = re.compile(r"([0-9])()([a-z]*)")
_STEP_EXAMPLES = "a step such as B3/S23 or 3/23"
_OTHER_FAMILIES = {
    r"[bs]?[0-9a-z-]*/[bs]?[0-9a-z-]*/[cg]?[0-9]+[vh]?|g[0-9]+b[^+|*]*": "a Generations rule",
    r"r[0-9]+[,b].*": "a Larger than Life rule",
    r"m(s,d)?[0-9]+([,;][0-9]+)+": "a Margolus rule",
    r"map([a-z0-9+/]{6}|[a-z0-9+/]{22,})=*(/[0-9]+)?": "a MAP rule",
    r"(?=.*[2-4]-?[omp])[bs0-6omp/_-]+h": "a hexagonal isotropic rule",
}


class RuleError(LifeError):
    """A rule that cannot be read. `position` is the index of the character at fault."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message)
        self.position = position


class OtherFamilyError(RuleError):
    """A rule that is well written, but of a family that pylife does not run."""


def parse_rule(text: str, max_characters: int = MAX_CHARACTERS) -> Rule:
    """Read a rule as a person types it: bare digits are birth first."""
    if len(text) > max_characters:
        raise RuleError(f"The rule is longer than the limit of {MAX_CHARACTERS:,} characters.", MAX_CHARACTERS)
    # Each step is looked at, but first the whole text, since a MAP rule may have a "+" in it.
    for part in (text, *_WORD.findall(text)):
        squeezed = "".join(part.split())[:200].lower()
        for shape, family in _OTHER_FAMILIES.items():
            if re.fullmatch(shape, squeezed):
                message = f"pylife does not run the rule {quoted(part, 60)}: it is {family}."
                raise OtherFamilyError(message, text.index(part.strip()))
    return _Parser(text, max_characters).rule()


class _Parser:
    def __init__(self, text: str, max_characters: int) -> None:
        self.original = text
        # Spaces and case mean nothing, but an error must point into the text as it was typed.
        self.places = [place for place, character in enumerate(text) if not character.isspace()]
        self.text = "".join(text[place].lower()[0] for place in self.places)
        self.at = 0
        self.room = max_characters - len(self.text)  # for the spellings that names stand for

    def rule(self) -> Rule:
        terms = self._terms(depth=0)
        if self.at < len(self.text):
            self._fail("this “)” closes nothing" if self._sees(")") else "expected “+” or the end of the rule")
        return BitRule(terms)

    def _terms(self, depth: int) -> tuple[Term, ...]:
        terms: list[Term] = []
        length = 0
        while not terms or self._takes("+") or self._takes("|"):
            start = self.at
            more = self._term(depth)
            terms += more
            length += length_of(more)
            if length > MAX_STEPS:
                self._fail(f"it passes the limit of {MAX_STEPS:,} steps", start)
        return tuple(terms)

    def _term(self, depth: int) -> tuple[Term, ...]:
        """One term, unless it is the name of a rule of several."""
        times = 1
        while count := _COUNT.match(self.text, self.at):
            times *= int(count[1].lstrip("0")[:9] or 0)  # nine digits are past the limit already
            if not times:
                self._fail("a step is repeated at least once")
            self.at = count.end()
        if named := self._name():
            if len(named) == 1:
                return (Term(times * named[0].times, named[0].body),)
            if times == 1:
                return named
            self._check_depth(depth)  # it will be written in parentheses
            return (Term(times, named),)
        if not self._takes("("):
            return (Term(times, self._step()),)
        self._check_depth(depth)
        group = self._terms(depth + 1)
        if not self._takes(")"):
            self._fail("expected “+” or “)”")
        return (Term(times, group),)

    def _check_depth(self, depth: int) -> None:
        if depth == MAX_DEPTH:
            self._fail(f"it passes the limit of {MAX_DEPTH} levels of parentheses", self.at - 1)

    def _word(self) -> str:
        word = _WORD.match(self.text, self.at)
        assert word is not None  # the pattern matches the empty string
        return word[0]

    def _name(self) -> tuple[Term, ...] | None:
        word = self._word()
        if not (spelling := spelling_of_name(word)):
            return None
        # Files spell names out, and what is written must be short enough to be read again.
        self.room -= len(re.sub("[BS]", "", spelling)) - len(word)
        if self.room < 0:
            self._fail(f"with its names spelled out, it passes the limit of {MAX_CHARACTERS:,} characters")
        self.at += len(word)
        return parse_rule(spelling).terms

    def _step(self) -> Table:
        word = self._word()
        end = self.at + len(word)
        if re.match(r"[bs]([0-9/_bs]|$)", word):
            step = self._golly_step(suffix=word[-1].upper() if word[-1] in "vh" else "")
        elif re.match(r"[0-9/]", word):
            step = self._side_count_step()
        else:
            self._fail(f"expected {_STEP_EXAMPLES}, or a name such as HighLife")
        if self.at < end:
            self._fail("a step has two halves, birth and survival, each of digits 0 to 8 and their letters")
        if self._sees("*"):
            self._fail("the count goes before the step, as in 5 * 3/23")
        return step

    def _side_count_step(self) -> Table:
        births = self._half(SIDE_COUNT, _SIDE_TOTAL)
        if not self._takes("/"):
            self._fail("expected “/” between birth and survival, as in 3/23")
        return step_of(births, self._half(SIDE_COUNT, _SIDE_TOTAL))

    def _golly_step(self, suffix: str) -> Table:
        births_first = self._sees("b")
        self.at += 1
        first = self._half(GOLLY[suffix], _TOTAL)
        if not self._takes("/"):
            self._takes("_")  # what stands for "/" in file names, and in headers copied from them
        self._takes("s" if births_first else "b")
        second = self._half(GOLLY[suffix], _TOTAL)
        self._takes(suffix.lower())
        return step_of(first, second) if births_first else step_of(second, first)

    def _half(self, alphabet: Alphabet, pattern: re.Pattern[str]) -> Table:
        table = 0
        while match := pattern.match(self.text, self.at):
            total, minus, letters = int(match[1]), match[2], match[3]
            if total >= len(alphabet):
                self._fail(f"a cell has 0 to {len(alphabet) - 1} neighbours")
            known = alphabet[total]
            if minus and not letters:
                self._fail("“-” is followed by the letters to leave out", match.start(2))
            for place, letter in enumerate(letters, match.start(3)):
                if letter not in known:
                    allowed = "no letters" if "" in known else f"only {listed(list(known))}"
                    self._fail(f"there is no {total}{letter}; {total} takes {allowed}", place)
            whole, chosen = union(known.values()), union(known[letter] for letter in letters)
            table |= whole ^ chosen if minus or not letters else chosen
            self.at = match.end()
        return table

    def _sees(self, symbol: str) -> bool:
        return self.text.startswith(symbol, self.at)

    def _takes(self, symbol: str) -> bool:
        found = self._sees(symbol)
        if found:
            self.at += len(symbol)
        return found

    def _fail(self, cause: str, at: int | None = None) -> NoReturn:
        at = self.at if at is None else at
        if not self.text:
            raise RuleError(f"The rule is empty: expected {_STEP_EXAMPLES}.")
        position = self.places[at] if at < len(self.places) else len(self.original)
        place = f"at character {position + 1}" if at < len(self.places) else "at its end"
        raise RuleError(f"Cannot read the rule {quoted(self.original)} {place}: {cause}.", position)
