from pathlib import Path

import pytest

from pylife.errors import LifeError
from pylife.rules.files import MAX_FILE_SIZE, parse_rule_file
from pylife.storage.rule_folders import finder
from tests.rules.files.test_reading import EMBERS, SWIRL, TIDE


@pytest.fixture
def folders(tmp_path):
    for name in "first", "second":
        (tmp_path / name).mkdir()
    return tmp_path / "first", tmp_path / "missing", tmp_path / "second"


def test_the_first_folder_with_a_rule_of_that_name_has_it(folders):
    first, _, second = folders
    for folder, name, text in [
        (first, "Tide", TIDE),
        (second, "Tide", SWIRL),
        (first, "Swirl", "@RULE Swirl\n@COLORS\n1 2 3 4"),
        (second, "Swirl", SWIRL),
    ]:
        (folder / f"{name}.rule").write_text(text)
    (first / "Embers.rule").mkdir()
    assert list(map(finder(folders), ["tide", "Swirl", "Embers"])) == [*map(parse_rule_file, [TIDE, SWIRL]), None]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_come_from_any_editor(folders, encoding):
    text = EMBERS.replace("3 ash", "3 cendré")
    (folders[0] / "Embers.rule").write_text(text, encoding, newline="\r\n")
    assert finder(folders)("Embers") == parse_rule_file(text)


def test_a_renamed_file_gives_its_name_to_its_rule(folders):
    (folders[0] / "Tide2.rule").write_text(TIDE)
    assert finder(folders)("Tide2") == parse_rule_file(TIDE.replace("@RULE Tide", "@RULE Tide2"))
    assert finder(folders)("Tide") is None


def test_a_name_is_never_a_path(folders, tmp_path):
    (folders[0] / "inner").mkdir()
    for folder in tmp_path, folders[0] / "inner":
        (folder / "Tide.rule").write_text(TIDE)
    for name in "../Tide", "..\\Tide", "inner/Tide", str(tmp_path / "Tide"), "*", "..", "", "NUL", "C:Tide", "\0":
        assert finder(folders)(name) is None


@pytest.mark.parametrize(
    ("extra", "cause"), [("@RULE Tide\n@TREE\n", "Line 2"), (" " * MAX_FILE_SIZE, "4 MiB")], ids=len
)
def test_a_bad_file_is_refused_and_says_where_it_is(folders, extra, cause, monkeypatch):
    monkeypatch.chdir(folders[0])
    (folders[0] / "Tide.rule").write_text(extra + TIDE)
    with pytest.raises(LifeError, match=f"{cause}.* The file is “Tide.rule”"):
        finder([Path()])("Tide")
