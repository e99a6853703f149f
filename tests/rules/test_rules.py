import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pylife
from pylife.engine.cells import Cells
from pylife.engine.circuit.circuits import circuit_for
from pylife.engine.world import World
from pylife.rules.parsing import RuleError, parse_rule
from pylife.rules.rule import LIFE
from pylife.rules.spelling import for_files, for_people
from pylife.rules.wording import step_in_words
from tests.support import oracle
from tests.support.golly import golly, needs_golly
from tests.support.strategies import cycles, soups

SIDE_COUNT_LIFE = "3abcd/2abc3abcd 3abcd/2abc3 3abcd/23abcd 3abcd/23 3/2abc3abcd 3/2abc3 3/23abcd 3/23"
GOLLY_LIFE = "B3/S23 b3/s23 S23/B3 B3S23 s23b3 Life life B3/S2aceikn3 B3_S23"
IN_HENSEL_LETTERS = """0a=0 1a=1c 1b=1e 2a=2cn 2b=2ak 2c=2ei 3a=3c 3b=3inqy 3c=3ajkr 3d=3e 4a=4c 4b=4ny 4c=4aikqtwz
    4d=4jr 4e=4e 5b=5e 5c=5ajkr 5d=5inqy 5e=5c 6c=6ei 6d=6ak 6e=6cn 7d=7e 7e=7c 8e=8"""
HENSEL_LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]


@pytest.mark.parametrize("text", [*SIDE_COUNT_LIFE.split(), *GOLLY_LIFE.split(), " 3 / 2 3 ", "Conway's Life"])
def test_spellings_of_life(text):
    assert parse_rule(text) == LIFE


@pytest.mark.parametrize(
    "spellings",
    [
        ["3/23 + 3/23 + 3/23 + 3/23 + 3/23", "5 * 3/23", "2 * (3/23 + 3/23) + 3/23", "5*Life"],
        ["37/23 + 38/23", "B37/S23|B38/S23", "((37/23)+(S23/B38))"],
        ["2 * 2/ + /8", "Seeds + B2/S + B/S8"],
        ["HighLife", "B36/S23"],
        ["Day & Night", "day and night", "3678/34678"],
        ["2×2", "2x2", "B36/S125"],
        ["B2-a/S12", "B2ceikn/S12"],
        ["B1/SV", "1b2b3b4b5b/"],
    ],
)
def test_spellings_of_one_rule(spellings):
    assert len({parse_rule(text) for text in spellings}) == 1


@pytest.mark.parametrize("pair", IN_HENSEL_LETTERS.split())
def test_each_class_has_its_form_in_hensel_letters(pair):
    side_count, hensel = pair.split("=")
    assert parse_rule(f"{side_count}/{side_count}") == parse_rule(f"B{hensel}/S{hensel}")


def test_bare_digits_are_birth_first_when_typed_and_survival_first_in_a_file():
    assert pylife.load("random", rule="23/3").rule == "B23/S3"
    life = pylife.from_rle("x = 1, y = 1, rule = 23/3\no!", board="small")
    assert life.rule == "B3/S23"
    assert "survival first" in life.notices[0]


@pytest.mark.parametrize(
    ("text", "position", "allowed"),
    [
        ("1c/23", 1, "only a or b"),
        ("3/2 5a", 5, "only b, c, d or e"),
        ("B2z/S", 2, "only a, c, e, i, k or n"),
        ("39/23", 1, "0 to 8"),
        ("B5/S1V", 1, "0 to 4"),
        ("3", 1, "“/”"),
        ("3/23 +", 6, "such as B3/S23"),
        ("(3/23", 5, "“)”"),
        ("3/23)", 4, "closes nothing"),
        ("3/23 * 2", 5, "before the step"),
        ("0 * 3/23", 0, "at least once"),
        ("3/23/4/5", 4, "two halves"),
        ("3/23/4", 0, "a Generations rule"),
        ("", 0, "empty"),
        ("100001 * 3/23", 0, "100,000 steps"),
        ("9" * 3000 + "*3/23", 0, "100,000 steps"),
        ("999*(" * 20 + "3/23" + ")" * 20, 90, "100,000 steps"),
        ("(" * 33 + "3/23" + ")" * 33, 32, "32 levels"),
        ("3/23+" * 1000 + "3/23", 4096, "4,096 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_rule_is_pointed_at(text, position, allowed):
    with pytest.raises(RuleError) as refusal:
        parse_rule(text)
    assert refusal.value.position == position
    assert allowed in str(refusal.value)


@given(st.text("0123456789abcenBSVH/+|*()-  é²İ", max_size=14) | st.text(max_size=8))
def test_any_text_is_parsed_or_refused(text):
    try:
        rule = parse_rule(text)
    except RuleError:
        return
    assert parse_rule(for_files(rule)) == parse_rule(for_people(rule)) == rule


def test_how_rules_are_written():
    assert for_files(parse_rule("3ab/2c + 38/23")) == "B3cinqy/S2ei|B38/S23"
    assert for_files(parse_rule("2 * (3/23 + 2/) + 3/23")) == "2*(B3/S23+B2/S)+B3/S23"
    assert step_in_words(parse_rule("3ab6/").steps[0]) == (
        "A cell is born with 3 (0 or 1 at the sides) or 6 neighbours. None survives."
    )


def test_life_takes_17_gates():
    assert len(circuit_for(LIFE.steps[0]).gates) == 17


@given(soups(), cycles, st.integers(0, 5))
def test_any_rule_agrees_with_the_plain_stepper(soup, steps, start):
    board, cells = soup
    world = World.of(Cells.of(cells), board, parse_rule(oracle.spelled(steps)), start)
    expected = oracle.history(cells, 5, steps, board.box, board.surface.joins_edges, start)[-1]
    assert set(world.advance(5).grid.cells()) == expected


@given(soups(long_side=st.integers(1, 4)), cycles, st.sampled_from([1, 3, 60]))
def test_halting_is_truthful_under_any_rule(soup, steps, stride):
    board, cells = soup
    expected = oracle.first_fate(oracle.history(cells, 60, steps, board.box, board.surface.joins_edges), steps)
    world = World.of(Cells.of(cells), board, parse_rule(oracle.spelled(steps)))
    while world.generation < 60 and world.fate == "running":
        world = world.advance(stride, until_settled=True)
    assert (world.fate, world.generation) == expected


def test_a_block_is_not_still_if_a_later_step_kills_it():
    end = pylife.load("block", board="small", rule="99 * 3/23 + 3/2").advance(1000)
    assert (end.fate, end.generation) == ("extinct", 100)


def test_an_empty_board_is_not_extinct_under_birth_on_0():
    life = pylife.from_array([[0, 0], [0, 0]], rule="0/", wrap=True)
    assert [(life.advance(n).population, life.advance(n).fate) for n in range(3)] == [
        (0, "running"),
        (4, "running"),
        (0, "period-2"),
    ]


@given(cycles, st.integers(1, 7))
def test_rle_and_links_keep_the_place_in_the_cycle(steps, generations):
    life = pylife.load("random", seed=1, board="12x9", rule=oracle.spelled(steps)).advance(generations)
    for text in (life.to_rle(exact=True), life.to_link()):
        assert pylife.from_rle(text).advance(1).to_array().tolist() == life.advance(1).to_array().tolist()
    copied = pylife.from_rle(life.to_rle(), board="12x9")
    assert (copied.rule, copied.generation % len(steps)) == (life.rule, life.generation % len(steps))


def random_half(dice, lowest, family):
    if family in "VH":
        return "".join(str(total) for total in range(lowest, 5 if family == "V" else 7) if dice.random() < 0.5)
    if family == "sides":
        return "".join(pair[:2] for pair in IN_HENSEL_LETTERS.split()[lowest:] if dice.random() < 0.4)
    totals = [total for total in range(lowest, 9) if dice.random() < 0.7]
    return "".join(f"{t}{''.join(c for c in HENSEL_LETTERS[t] if dice.random() < 0.5)}" for t in totals)


def test_the_circuit_of_any_side_count_rule_judges_every_neighbourhood():
    # About one rule in a hundred takes the synthesis down its rarest path, as these two do.
    rare = ["1ab2b3abc4cd5bde6ce7e/0a1b2b4bce5ce8e", "1ab2b3bcd4c5be6cde/1a2c3ab4ace5b6cd8e"]
    dice = random.Random(1)
    patches = [[number >> 3 * row + column & 1 for number in range(512) for column in range(3)] for row in range(3)]
    for rule in rare + [f"{random_half(dice, 0, 'sides')}/{random_half(dice, 0, 'sides')}" for _ in range(150)]:
        centres = pylife.from_array(patches, rule=rule).advance().to_array()[1, 1::3]
        assert sum(int(alive) << number for number, alive in enumerate(centres)) == parse_rule(rule).steps[0], rule


@needs_golly
@pytest.mark.parametrize("family", ["hensel", "sides", "V", "H"])
@pytest.mark.parametrize("seed", range(8))
def test_random_rules_agree_with_golly(family, seed):
    dice = random.Random(seed)
    births, survivals = random_half(dice, 1, family), random_half(dice, 0, family)
    rule = f"{births}/{survivals}" if family == "sides" else f"B{births}/S{survivals}{family * (family in 'VH')}"
    life = pylife.load("random", seed=seed, board="40x30", wrap=seed % 2 == 0, rule=rule)
    text = life.to_rle(exact=True)
    ours = oracle.at_origin(set(life.advance(6)._world.grid.cells()))
    assert ours == golly(text, 6)
    if family != "sides":  # Golly reads the rule as typed, too, so a fault in reading cannot cancel one in writing
        assert ours == golly(text.replace(life.rule, rule), 6)
