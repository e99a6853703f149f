import json

from pylife.storage.records import update


def test_two_windows_add_to_one_file_and_the_better_answer_stays(tmp_path):
    path = tmp_path / "progress.json"
    update(path, [{"puzzles": {"a": {"stars": 3, "board": "best"}}}])
    update(path, [{"puzzles": {"a": {"stars": 1, "board": "worse"}, "b": {"stars": 1, "board": "first"}}}])
    update(path, [{"puzzles": {"b": {"stars": 2, "board": "better"}}}])
    puzzles = {"a": {"stars": 3, "board": "best"}, "b": {"stars": 2, "board": "better"}}
    assert json.loads(path.read_text()) == {"version": 1, "puzzles": puzzles}


def test_what_a_later_version_wrote_is_kept(tmp_path):
    path = tmp_path / "progress.json"
    later = {"version": 7, "badges": [1], "puzzles": {"unheard-of": {"stars": 2}, "odd": 5, "a": {"time": 9}}}
    path.write_text(json.dumps(later))
    update(path, [{"puzzles": {"a": {"stars": 1}}}])
    later["puzzles"]["a"]["stars"] = 1
    assert json.loads(path.read_text()) == later


def test_a_damaged_file_is_set_aside_whole(tmp_path):
    path = tmp_path / "progress.json"
    path.write_text('{"version": 1, "puzz')
    document, damaged = update(path, [{"lessons": {"rules": {}}}])
    assert damaged.read_text() == '{"version": 1, "puzz'
    assert document == json.loads(path.read_text()) == {"version": 1, "lessons": {"rules": {}}}


def test_reading_writes_nothing(tmp_path):
    assert update(tmp_path / "progress.json", []) == ({}, None)
    assert not list(tmp_path.iterdir())
