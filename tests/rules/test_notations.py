"""The notations of the families beyond B3/S23: read, written, and compared with Golly's reading."""

import base64
import random
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylife.rules.families import Counts, Generations, History, RangeRule
from pylife.rules.files import parse_rule_file
from pylife.rules.nicknames import nickname, rule_title
from pylife.rules.parsing import OtherFamilyError, RuleError, UnknownRuleError, parse_rule
from pylife.rules.rule import LIFE, BitRule, Term
from pylife.rules.shapes import SHAPES, mask_of
from pylife.rules.spelling import for_files, for_people, name_of, titled
from pylife.rules.tables import ALIVE, CENTRE, NE, NW, SE, E, N, S, W, where
from tests.support.golly import needs_golly

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
LIFE_AS_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
HEXAGONAL_MAP = "MAPN4CiogkRifkwRNZYvBOEWA"

# What is written to files, then other spellings of the same rule.
SPELLINGS = [
    "345/2/4 B2/S345/4 S345/B2/4 b2/s345/c4 B2/S345/G4 g4b2s345 G4/B2/S345 B2S345G4 B2S345/4 345_2_4 StarWars",
    "/2/3 B2/S/3 B2/S/C3 g3b2s BriansBrain Brian’sBrain",
    "12/2-a/3 12_2-a_3 B2ceikn/S12/C3",
    "12/2/4H B2/S12H/C4 B2/S12/C4H g4b2s12h",
    "13/2/4V B2/S13V/C4",
    "//256 B/S/C256",
    "B36/S23 23/36/2 B36/S23/C2 g2b36s23",
    "B2/S345c B2S345C4",
    f"{BOSCO} R5,C2,M1,S34..58,B34..45,NM r5,c1,m1,s34..58,b34..45,nm 5,34,45,34,58 r5b34t45s34t58 Bosco",
    "R5,C4,M1,S34..58,B34..45,NM g4r5b34t45s34t58",
    "R1,C0,M1,S0..0,B9..9,NM 1,9,9,0,0",
    "R5,C2,S33-57,B34-45 R5,C0,S33-40,41-57,B45,34-44,NM",
    "R2,C2,S11-18,B4 r2b000008s03fc00",
    "R2,C3,S,B4-5,8 R2,C3,S,B4,5,8",
    "R3,C2,S2,B3,N+ r3,c0,s2,b3,n+",
    "R2,C2,S2,B3,N@a5f00f R2,C2,S2,B3,N@A5F00F",
    f"B3/S23 {LIFE_AS_MAP} {LIFE_AS_MAP}== {LIFE_AS_MAP[:-1]}P {LIFE_AS_MAP}/2",
    f"23/3/5 {LIFE_AS_MAP}/5 {LIFE_AS_MAP}==/5",
    "MAPA+D//w MAPA+D//w== mapA+D//w",
    "W30 w30 w030",
    "B/S01234V W0",
    "B2n3/S23-q LeapLife",
    "LifeHistory lifehistory B3/S23History 3/23History",
    "LifeSuper B3/S23Super",
    "B36/S23History HighLifeHistory",
    "B2/S34HHistory b2s34hhistory",
    "B37/S23|B38/S23Super 37/23+38/23Super",
    f"{BOSCO}History 5,34,45,34,58History",
    "WireWorld wireworld",
    "Langtons-Ant Langton'sant",
]


@pytest.mark.parametrize("spellings", SPELLINGS, ids=lambda spellings: spellings[:24])
def test_every_spelling_is_written_as_the_first(spellings):
    canonical, *others = spellings.split()
    for text in canonical, *others:
        assert parse_rule(text) == parse_rule(canonical)
        assert for_files(parse_rule(text)) == canonical


def test_three_parts_are_survival_first_even_when_typed():
    assert parse_rule("345/2/4") == Generations(parse_rule("B2/S345"), 4)


def test_only_larger_than_life_can_count_the_middle():
    bosco = RangeRule(5, "M", (Counts(births=2**46 - 2**34, survivals=2**58 - 2**33),))
    for text in BOSCO, "R5,C0,M0,S33..57,B34..45,NM", "R5,C2,S33-57,B34-45":
        assert parse_rule(text) == bosco


def _map(order, is_alive):
    entries = range(2 ** len(order))
    bits = "".join(str(int(is_alive({c for i, c in enumerate(order[::-1]) if n >> i & 1}))) for n in entries)
    return "MAP" + base64.b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode()


def test_the_order_of_a_map_goes_by_its_length_and_for_a_hexagon_by_the_states():
    def is_alive(cells):
        return N in cells and not {E, CENTRE} <= cells

    step = BitRule.of(where(lambda cells: cells & N and not (cells & E and cells & CENTRE)))
    assert parse_rule(_map([N, W, CENTRE, E, S], is_alive)) == step
    assert parse_rule(_map([S, SE, W, CENTRE, E, NW, N], is_alive)) == step
    with_more_states = _map([NW, N, W, CENTRE, E, S, SE], is_alive)
    assert parse_rule(f"{with_more_states}/3") == Generations(step, 3)
    assert parse_rule(f"{with_more_states}History") == History(step)


def test_a_map_keeps_its_case_and_may_hold_anything_that_joins_or_ends_a_rule():
    assert parse_rule("MAPabcdeA") != parse_rule("MAPABCDEA")
    assert parse_rule("MAPASuper") == parse_rule("MAPASupeg")
    first, second = parse_rule("MAPA+B3/w").steps + parse_rule("MAPA/3+/w").steps
    assert parse_rule("MAPA+B3/w + 2 * (MAPA/3+/w) + Life").steps == (first, second, second, *LIFE.steps)


def test_wolframs_rule_30_is_left_xor_middle_or_right():
    born = where(lambda cells: bool(cells & NW) != bool(cells & (N | NE)))
    assert parse_rule("W30") == BitRule.of(ALIVE | born)


@needs_golly
@pytest.mark.parametrize(
    ("algorithm", "text"),
    [
        ("Generations", "B2-a/S12/5"),
        ("Generations", "S12/B2/4H"),
        ("Generations", f"{HEXAGONAL_MAP}/3"),
        ("Generations", "MAPMqH9lA==/3"),
        ("QuickLife", HEXAGONAL_MAP),
        ("QuickLife", "MAPIYhKTw=="),
        ("QuickLife", "w110"),
        ("Larger than Life", "2,7,9,6,11"),
        ("Larger than Life", "R2,C4,M1,S0..6,B4..13,NN"),
        ("Larger than Life", "R3,C2,M0,S9..17,B10..14,NC"),
    ],
)
def test_golly_runs_what_is_written_as_it_runs_what_was_read(algorithm, text, tmp_path):
    dice = random.Random(1)
    soup = "$".join("".join(dice.choices("bo", k=12)) for _ in range(12))

    def run(spelling):
        source, result = tmp_path / "in.rle", tmp_path / "out.rle"
        source.write_text(f"x = 12, y = 12, rule = {spelling}\n{soup}!")
        command = ["bgolly", "-q", "-q", "-a", algorithm, "-m", "4", "-o", result, source]
        subprocess.run(command, check=True, capture_output=True, timeout=60)
        return result.read_text().split("rule = ")[1].split("\n", 1)[1]

    expected = run(text)
    assert "$" in expected
    assert run(for_files(parse_rule(text))) == expected


_tables = st.integers(0, 2**32).map(lambda seed: random.Random(seed).getrandbits(512)) | st.sampled_from(
    [parse_rule(text).steps[0] for text in ("Life", "B2/S12H", "B1/S1V", "3ab/2c", "W30", "MAPA+D//w", HEXAGONAL_MAP)]
)
_cycles = st.lists(st.builds(Term, st.integers(1, 2), _tables), min_size=1, max_size=3).map(tuple).map(BitRule)


@st.composite
def _ranges(draw):
    radius = draw(st.integers(1, 4))
    size = radius * (radius + 1) // 2
    shape = draw(st.sampled_from(list(SHAPES)) | st.binary(min_size=size, max_size=size).map(lambda m: f"@{m.hex()}"))
    halves = st.integers(0, 2 ** int(mask_of(shape, radius).sum() + 1) - 1)
    return RangeRule(radius, shape, (Counts(draw(halves), draw(halves)),))


_fading = (_tables.map(lambda table: BitRule.of(table & ~1)) | _ranges()).filter(lambda r: not r.has_birth_on_zero)
_rules = st.one_of(
    _cycles,
    _ranges(),
    st.builds(Generations, _fading, st.integers(3, 256)),
    st.builds(History, _cycles | _ranges(), st.booleans()),
)


@given(_rules)
def test_every_rule_has_spellings_that_read_back_equal(rule):
    assert parse_rule(for_files(rule)) == parse_rule(for_people(rule)) == rule


@given(st.sampled_from(" ".join(SPELLINGS).split()), st.integers(0, 2**32))
def test_a_mangled_spelling_is_parsed_or_refused(text, seed):
    dice = random.Random(seed)
    for _ in range(10):
        start = dice.randrange(len(text))
        junk = dice.choice([*"0123456789bBsScgHVMN@/_,.-+|*()= İ²", "", "999", "History", "MAP"])
        try:
            rule = parse_rule(text[:start] + junk + text[start + dice.randrange(3) :])
        except RuleError:
            continue
        assert parse_rule(for_files(rule)) == parse_rule(for_people(rule)) == rule


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("345/2/257", 6, "2 to 256 states"),
        ("345/2/1", 6, "2 to 256 states"),
        ("345/2z/4", 5, "there is no 2z"),
        ("345/2/4V", 2, "0 to 4 neighbours"),
        ("R501,C2,S2,B3", 1, "1 to 500"),
        ("R0,C2,S0,B0", 1, "1 to 500"),
        ("R2,C257,S2,B3", 4, "2 to 256 states"),
        ("R2,C2,S2,25,B3", 9, "0 to 24"),
        ("R2,C0,M0,S2..25,B3..3,NM", 10, "0 to 24"),
        ("R2,C0,M1,S2..14,B3..3,NN", 10, "0 to 13"),
        ("R2,C2,S5-4,B3", 7, "lower count"),
        ("R2,C2,S2,B3,NZ", 13, "N is followed by M, N"),
        ("R2,C2,S2,B3,N@ff", 13, "6 hexadecimal digits"),
        ("r2b08s03ff00", 3, "6 hexadecimal digits"),
        (f"r30b{'5' * 930}s{'5' * 930}", 0, "4,096 characters"),
        ("R5,C0,M1,S34..58,B34..45", 0, "written like"),
        ("W31", 1, "even numbers"),
        ("W256", 1, "even numbers"),
        ("MAPabcde", 0, "6, 22 or 86"),
        ("MAPAAD//w|" * 50 + "Life", 440, "written in full"),
        ("3/23 + 345/2/4", 7, "must stand alone"),
        ("R2,C2,S2,B3|R2,C2,S2,B4", 0, "must stand alone"),
        ("2 * Star Wars", 4, "must stand alone"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_pointed_at(text, position, cause):
    with pytest.raises(RuleError, match=cause) as refusal:
        parse_rule(text)
    assert refusal.value.position == position


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("23/03/4", "Generations rule with birth on 0"),
        ("R2,C3,S2,B0", "Generations rule with birth on 0"),
        ("345/2/4History", "History on a rule of more than two states"),
        ("R1,C2,S2,B3,NW111101111", "weighted"),
        ("R2,C2,S2,B3,NG", "Gaussian"),
        ("R2,C0,M0,S2..3,B3..3,NL", "triangular"),
        ("B456/S12L", "triangular"),
        ("B4x/S12yLE", "triangular"),
        ("B1/S12HT", "tripod"),
        ("B2o/S2m34H/C3", "hexagonal isotropic"),
        ("B2o/S2m34HHistory", "hexagonal isotropic"),
        ("B3/S23/F0/K4/L0", "BSFKL"),
        ("B3/S23Investigator", "Investigator"),
    ],
)
def test_what_is_not_run_is_refused_by_its_name(text, family):
    with pytest.raises(OtherFamilyError, match=family):
        parse_rule(text)


def _file(name):
    return parse_rule_file(f"@RULE {name}\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001\n")


@pytest.mark.parametrize("name", ["Banks-I", "MapleLeaf", "Worm-1525115", "B3_Loops", "3Colours", "JvN29History"])
def test_any_other_name_is_a_rule_files(name):
    with pytest.raises(UnknownRuleError) as refusal:
        parse_rule(name, find_file=lambda _: None)
    assert refusal.value.name == name
    rule = parse_rule(f" {name} ", find_file=_file)
    assert rule == _file(name)
    assert for_files(rule) == titled(rule) == rule_title(rule) == name


def test_a_rule_file_can_take_a_name_unless_it_is_a_notation_or_reserved():
    for name in "WireWorld", "BriansBrain", "Embers":
        assert parse_rule(name, find_file=_file) == _file(name) != parse_rule(name)
    for name in "Life", "Conway", "HighLife", "LifeHistory", "LifeSuper", "B3_S23", "W30":
        assert parse_rule(name, find_file=_file) == parse_rule(name)


@pytest.mark.parametrize("text", ["../Swirl", "rules/Swirl", "C:\\Swirl"])
def test_a_path_is_never_looked_up(text):
    with pytest.raises(RuleError):
        parse_rule(text, find_file=pytest.fail)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("B3/S23History", "LifeHistory"),
        ("B36/S23Super", "HighLife Super B36/S23Super"),
        ("B3/S2History", "B3/S2History"),
        ("R5,C2,S33-57,B34-45", "Bosco's rule R5,C2,S33-57,B34-45"),
        ("Langtons-Ant", "Langton's ant"),
    ],
)
def test_titles_and_the_names_in_them_can_be_typed(text, title):
    rule = parse_rule(text)
    assert titled(rule) == title
    assert parse_rule(name_of(rule) or title) == rule


def test_a_nickname_follows_the_meaning_and_not_the_spelling():
    def of(text):
        return nickname(parse_rule(text))

    assert of("R2,C3,M1,S3..5,B4..4,NM") == of("R2,C3,S2-4,B4") != of("R2,C4,S2-4,B4")
    assert of("B3/S2History") == f"{of('B3/S2')} History"
