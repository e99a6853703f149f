"""How a pattern finds its rule file, and takes it along."""

from pathlib import Path

import pytest

import pylife
from pylife.errors import LifeError
from pylife.formats.reader import read_text
from pylife.formats.writer import WRITERS
from pylife.storage import lookups
from tests.support.archives import zipped
from tests.support.golly import golly_rle, needs_golly, states_in

FROZEN = Path(__file__).parents[1] / "frozen"
DOT = "x = 1, y = 1, rule = Turn\nA!\n"


def table(state, name="Turn"):
    """Under it a lone cell of state 1 turns to this state."""
    heading = f"@RULE {name}\nx <b>&amp; y\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n"
    return f"{heading}# 3o$2bo!\n1,0,0,0,0,{state}\n"


def turns_to(life):
    return life.advance().states().item()


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(lookups, "data_folder", lambda: tmp_path / "data")


def test_the_nearest_rule_file_wins(tmp_path):
    file, given = tmp_path / "dot.rle", tmp_path / "given"
    given.mkdir()
    file.write_text(DOT)
    with pytest.raises(LifeError, match=r"Turn\.rule") as refusal:
        pylife.load(file)
    assert str(tmp_path / "data" / "rules") in str(refusal.value)
    for state, folder in enumerate([tmp_path / "data" / "rules", given, tmp_path], 2):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "Turn.rule").write_text(table(state))
        assert turns_to(pylife.load(file, rules=given)) == state
    file.write_bytes(zipped({"a/dot.rle": DOT, "b/Turn.rule": table(5), "init.lua": "error()"}))
    assert turns_to(pylife.load(file, rules=given)) == 5
    file.write_bytes(zipped({"dot.rle": DOT + table(6), "Turn.rule": table(5)}))
    assert turns_to(pylife.load(file, rules=given)) == 6


def test_a_chosen_rule_is_found_beside_the_source(tmp_path):
    (tmp_path / "dot.rle").write_text("o!")
    (tmp_path / "Turn.rule").write_text(table(7))
    assert turns_to(pylife.load(tmp_path / "dot.rle", rule="Turn")) == 7


def test_a_rule_file_alone_gives_an_empty_board():
    life = pylife.from_rle(table(2))
    assert (life.rule, life.population, "no pattern" in life.notices[0]) == ("Turn", 0, True)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (zipped({"dot.rle": DOT, "Turn.table": "n_states:2"}), "old-style.*Turn.table"),
        (DOT.replace("Turn", "Nobili32"), "“Nobili32”.*built into Golly"),
    ],
    ids=["table", "Nobili32"],
)
def test_what_has_no_rule_file_is_refused_by_name(source, cause):
    with pytest.raises(LifeError, match=cause):
        pylife.from_rle(source)


@pytest.mark.parametrize("format_name", WRITERS)
def test_every_format_carries_the_table(format_name, tmp_path):
    (tmp_path / "Turn.rule").write_text(table(3))
    pattern = read_text(table(2) + DOT)
    text = WRITERS[format_name](pattern)
    assert (read_text(text).rule, read_text(text).about) == (pattern.rule, pattern.about)
    assert turns_to(pylife.from_rle(text, rules=tmp_path)) == 2


@needs_golly
@pytest.mark.parametrize("format_name", ["rle", "mc"])
def test_golly_opens_a_file_that_carries_a_table(format_name, tmp_path):
    (tmp_path / "Turn.rule").write_text(table(2))
    text = WRITERS[format_name](read_text(table(2) + DOT))
    assert states_in(golly_rle(text.encode(), 1, f".{format_name}", "RuleLoader", tmp_path)) == {(0, 0): 2}


def test_a_built_in_rule_is_not_carried_and_no_file_displaces_it_in_a_link(tmp_path):
    (tmp_path / "WireWorld.rule").write_text(table(8, "WireWorld"))
    life = pylife.from_rle(DOT.replace("Turn", "WireWorld"))
    assert "#TABLE" not in life.to_rle()
    assert turns_to(pylife.from_rle(life.to_link(), rules=tmp_path)) == 2


@pytest.mark.parametrize("name", ["link-2.txt", "board-with-table.rle"])
def test_a_stored_board_with_a_table_still_opens(name):
    life = pylife.load(FROZEN / name)
    assert (life.rule, life.generation, life.board) == ("Turn", 4, "4x1")
    assert ":K4*+1,1\n" in life.to_rle(exact=True)
    assert life.advance().states().tolist() == [[0, 3, 8, 0]]


@pytest.mark.parametrize("cells", ["x = 1, y = 1\nA!", "o!", "#Life 1.06\n0 0", "!Name: dot\nO"])
def test_a_pattern_that_names_no_rule_runs_under_the_table_pasted_with_it(cells):
    life = pylife.from_rle(f"{table(5)}\n{cells}\n")
    assert turns_to(life) == 5
    assert life.notices == ("It names no rule, so it runs under the rule file “Turn” that came with it.",)


@pytest.mark.parametrize("name", ["Life", "LifeHistory", "B3S23", "highlife"])
@pytest.mark.parametrize("header", ["x = 1, y = 1", "x = 1, y = 1, rule = {}"])
def test_a_pasted_table_with_a_name_of_pylifes_own_is_not_passed_over_in_silence(name, header):
    text = f"{table(5, name)}{header.format(name)}\n"
    life, said = pylife.from_rle(f"{text}A!"), f"own rule “{name}”, so the rule file was not used"
    assert life.advance().population == 0
    assert said in life.notices[-1]
    with pytest.raises(LifeError, match=said):
        pylife.from_rle(f"{text}H!", history=True)


def test_each_of_several_patterns_says_whether_it_leaves_the_pasted_table_unused():
    text = table(5) + DOT + DOT.replace("Turn", "B36/S23")
    assert pylife.from_rle(text, pick=1).notices == ()
    assert pylife.from_rle(text, pick=2).notices == (
        "The rule file “Turn” was not used: the pattern has another rule.",
    )
