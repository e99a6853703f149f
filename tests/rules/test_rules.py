import pytest
from hypothesis import given
from hypothesis import strategies as st

import pylife
from pylife.rules.names import presets
from pylife.rules.parsing import RuleError, parse_rule
from pylife.rules.rule import LIFE
from pylife.rules.spelling import for_files, for_people, name_of, titled
from pylife.rules.wording import step_in_words
from tests.support import oracle
from tests.support.strategies import cycles

SIDE_COUNT_LIFE = "3abcd/2abc3abcd 3abcd/2abc3 3abcd/23abcd 3abcd/23 3/2abc3abcd 3/2abc3 3/23abcd 3/23"
GOLLY_LIFE = "B3/S23 b3/s23 S23/B3 B3S23 s23b3 Life life B3/S2aceikn3 B3_S23"
IN_HENSEL_LETTERS = """0a=0 1a=1c 1b=1e 2a=2cn 2b=2ak 2c=2ei 3a=3c 3b=3inqy 3c=3ajkr 3d=3e 4a=4c 4b=4ny 4c=4aikqtwz
    4d=4jr 4e=4e 5b=5e 5c=5ajkr 5d=5inqy 5e=5c 6c=6ei 6d=6ak 6e=6cn 7d=7e 7e=7c 8e=8"""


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
        ["Haunted", "haunted", "7 * 3/23 + 356/0246"],
        ["2 * Two kinds of Life + Tide pools", "37/23 + 38/23 + 37/23 + 38/23 + 35b/236ce"],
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
        ("", 0, "empty"),
        ("100001 * 3/23", 0, "100,000 steps"),
        ("9" * 3000 + "*3/23", 0, "100,000 steps"),
        ("999*(" * 20 + "3/23" + ")" * 20, 90, "100,000 steps"),
        ("(" * 33 + "3/23" + ")" * 33, 32, "32 levels"),
        ("3/23+" * 1000 + "3/23", 4096, "4,096 characters"),
        ("Rain+" * 100 + "Rain", 330, "names spelled out"),
        ("(" * 32 + "2*Rain" + ")" * 32, 37, "32 levels"),
        ("20000 * Haunted", 0, "100,000 steps"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_rule_is_pointed_at(text, position, allowed):
    with pytest.raises(RuleError) as refusal:
        parse_rule(text)
    assert refusal.value.position == position
    assert allowed in str(refusal.value)


MARGOLUS = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"


@pytest.mark.parametrize(
    ("text", "family"),
    [
        (MARGOLUS, "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
        ("B2o/S2m34H", "hexagonal isotropic"),
        ("b2-p3o/s23h", "hexagonal isotropic"),
        ("3/23 + 2 * B2o/S2m34H", "hexagonal isotropic"),
    ],
    ids=lambda value: value[:20],
)
def test_a_rule_of_another_family_is_refused_by_its_name(text, family):
    with pytest.raises(RuleError, match=f"it is a {family} rule"):
        parse_rule(text)


@pytest.mark.parametrize(("text", "family"), [(MARGOLUS, "Margolus"), ("B2o/S2m34H", "hexagonal isotropic")])
def test_so_is_a_file_with_such_a_rule(text, family):
    with pytest.raises(pylife.LifeError, match=f"it is a {family} rule"):
        pylife.from_rle(f"x = 2, y = 2, rule = {text}\n2o$bo!")


@given(st.text("0123456789abcenBSVH/+|*()-  é²İ", max_size=14) | st.text(max_size=8))
def test_any_text_is_parsed_or_refused(text):
    try:
        rule = parse_rule(text)
    except RuleError:
        return
    assert parse_rule(for_files(rule)) == parse_rule(for_people(rule)) == rule


@pytest.mark.parametrize("preset", presets(), ids=lambda preset: preset.name)
def test_a_preset_goes_by_its_name_except_in_files(preset):
    rule = parse_rule(preset.spelling)
    assert parse_rule(preset.name) == rule
    assert for_people(parse_rule(preset.name)) == for_people(rule)
    assert name_of(rule) == preset.name
    written = pylife.load("glider", rule=preset.name).to_rle()
    assert f"rule = {for_files(rule)}" in written
    assert preset.name not in written or preset.name == preset.spelling  # a rule file has only its name


def test_a_title_has_the_name_if_there_is_one():
    assert titled(parse_rule("Haunted")) == "Haunted 7 * B3/S23 + B356/S0246"
    assert titled(parse_rule("B3/S2")) == "B3/S2"


def test_how_rules_are_written():
    assert for_files(parse_rule("3ab/2c + 38/23")) == "B3cinqy/S2ei|B38/S23"
    assert for_files(parse_rule("2 * (3/23 + 2/) + 3/23")) == "2*(B3/S23+B2/S)+B3/S23"
    assert step_in_words(parse_rule("3ab6/").steps[0]) == (
        "A cell is born with 3 (0 or 1 at the sides) or 6 neighbours. None survives."
    )


@given(cycles, st.integers(1, 7))
def test_rle_and_links_keep_the_place_in_the_cycle(steps, generations):
    life = pylife.load("random", seed=1, board="12x9", rule=oracle.spelled(steps)).advance(generations)
    for text in (life.to_rle(exact=True), life.to_link()):
        assert pylife.from_rle(text).advance(1).to_array().tolist() == life.advance(1).to_array().tolist()
    copied = pylife.from_rle(life.to_rle(), board="12x9")
    assert (copied.rule, copied.generation % len(steps)) == (life.rule, life.generation % len(steps))
