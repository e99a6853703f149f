"""The limits on a pattern: what passes one is refused cheaply, and nothing else is."""

import gzip
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pylife.engine.cells import Cells
from pylife.errors import LifeError
from pylife.formats import link, survey
from pylife.formats.pattern import MAX_TEXT, Pattern
from pylife.formats.reader import read_bytes, read_text
from pylife.formats.rle import runs
from pylife.formats.writer import WRITERS

CELLS, SIDE = "100 million", "2\\^31"


def refused_cheaply(action, limit, most_bytes=20e6):
    tracemalloc.start()
    try:
        with pytest.raises(LifeError, match=limit):
            action()
        return tracemalloc.get_traced_memory()[1] < most_bytes
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("x = 1, y = 1\n100000001o!", CELLS),
        ("x = 1, y = 1\n" + "9" * 5000 + "o!", CELLS),
        ("x = 1, y = 1\n" + "999999o$" * 101 + "!", CELLS),
        ("!dblife\n100000001O", CELLS),
        ("x = 1, y = 1\no2147483647bo!", SIDE),
        ("x = 1, y = 1\no2147483648$o!", SIDE),
        ("#Life 1.06\n0 0\n0 -2147483648", SIDE),
        (f"#Life 1.05\n#P\n*\n#P {10**30} 0\n*", SIDE),
        ("[M2]\n257 0 0 0 0", "256 levels"),
        ("x = 1, y = 1, rule = " + "B3/S23+" * 20_000 + "B3/S23\no!", "4,096 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_pattern_past_a_limit_is_refused_before_memory_is_spent(text, limit):
    assert refused_cheaply(lambda: read_text(text), limit)


@pytest.mark.parametrize(("heading", "live"), [("!Name: Full\n", "O"), ("!\n", "*"), ("#Life 1.05\n#P 0 0\n", "*")])
def test_a_picture_of_too_many_cells_is_refused_before_memory_is_spent(heading, live):
    text = heading + f".{live * 999}\n" * 100_101
    assert refused_cheaply(lambda: read_text(text), CELLS)


def test_cost_follows_the_live_cells_up_to_the_limit():
    bounds = read_text("x = 1, y = 1\no2147483647$2147483647bo!").cells.bounds
    assert bounds.width == bounds.height == 2**31


def test_packed_text_past_the_limit_is_refused_before_memory_is_spent():
    file = gzip.compress(b"b" * 2**20) * (MAX_TEXT // 2**20 + 1)
    assert refused_cheaply(lambda: read_bytes(file), "128 MiB")
    address = link.pack("b" * (MAX_TEXT + 1))
    assert refused_cheaply(lambda: read_text(address), "128 MiB")


def test_a_picture_too_big_to_read_back_is_not_written():
    pattern = Pattern(Cells.of([(0, 0), (10**6, 10**6)]))
    assert refused_cheaply(lambda: WRITERS["cells"](pattern), "128 MiB")


@pytest.mark.parametrize(
    ("heading", "rows", "ending", "limit"),
    [
        ("x = 1, y = 1\n", "2ob12bo$" * 8 + "\n", "99999999o!", CELLS),
        ("x = 1, y = 1\n", "ob" * 34 + "$\n#C a remark\n", "2147483647$o!", SIDE),
        ("x = 1, y = 1, rule = LifeHistory\n", "A." * 35 + "\n", "2147483647.A", SIDE),
        ("", "3ob" * 23 + "$\n", "2147483648bo\n```", SIDE),
        ("!dblife\n", "99O." * 17 + "\n", "", CELLS),
        ("!dblife\n", "O2.o.X\n" * 99_999 + "  O \n# a remark\n", "2147483648.O```\nThat is all.", SIDE),
        ("#Life 1.05\n", "#P 0 0\n" + "99*." * 17 + "\n", "", CELLS),
        ("#Life 1.05\n", "#P 0 0\n.*\n*.*.*.*.\n", "#P 0 2147483647\n.\n..O\n", SIDE),
        ("#Life 1.06\n", "0 0\n-5 7\n" * 99_999 + "3, 4\n# a remark\n", "0 2147483648\n", SIDE),
        ("#Life 1.06\n", "0 0\n", "-100 0\n" + "0 0\n" * 99_999 + "2147483600 0\n", SIDE),
    ],
    ids=lambda value: value[:12],
)
def test_a_huge_text_is_refused_without_being_copied_even_if_only_its_end_is_at_fault(heading, rows, ending, limit):
    text = heading + rows * (12_000_000 // len(rows)) + ending
    assert refused_cheaply(lambda: read_text(text), limit, most_bytes=len(text) * 3 / 4)


@pytest.mark.parametrize(
    ("text", "population"),
    [
        ("x = 3, y = 3\nbo$2bo$3o\n99999999999 of these would be too many.", 5),
        ("x = 3, y = 3\nbo$2bo$3o!\n99999999999o!", 5),
        ("!Name: One\n.O\nOO\n\n!Another\n999999999O\n", 3),
        ("!Name: One\n.O\nOO\n!Name: Another\n999999999O\n", 3),
        ("!Name: One\n.O\nOO\n \n!Another\n999999999O\n", 3),
        ("!Name: One\n.O\nOO\n\n20240101120000\n\n***\n", 3),
        ("!Name: One\n.O\nOO\n\n***\n\n999999999O\n", 3),
        ("!Name: One\nO.\n999999999 O", 1),
        ("#Life 1.05\n#P 0 0\n**\n\n20240101120000\n\n* * *\n", 2),
        ("#Life 1.05\n#P 0 0\n**\n#D " + "9" * 300_000 + "*\n*\n", 3),
        ("#Life 1.06\n0 0\n+\n\n1 2 3\n20240101120000\n", 1),
        ("#Life 1.05\n#P 0 0\n**\n#P 99999999999 0\n..\n", 2),
        ("#Life 1.05\n#P 0 0\n**\n#D as in #P 99999999999 0\n*\n", 3),
        ("#Life 1.06\n0 0\n2147483647 -2147483647\n# 99999999999 0\n", 2),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_the_survey_counts_only_what_is_read(monkeypatch, text, population):
    monkeypatch.setattr(survey, "_HUGE", 0)
    assert read_text(text).cells.population == population


@pytest.mark.parametrize("line", ["3000000000 0 1", "3000000000", "3000000000 -", "3000000000 1-2", "3000000000 "])
def test_the_survey_leaves_a_broken_line_to_be_named(monkeypatch, line):
    monkeypatch.setattr(survey, "_HUGE", 0)
    with pytest.raises(LifeError, match="broken at line 3"):
        read_text(f"#Life 1.06\n0 0\n{line}\n{line}\n")


@pytest.mark.parametrize("row", ["*#1", "* #1"])
def test_the_survey_takes_no_comment_from_the_middle_of_a_row(monkeypatch, row):
    monkeypatch.setattr(survey, "_HUGE", 0)
    with pytest.raises(LifeError, match="broken at line 3"):
        read_text(f"#Life 1.05\n#P 0 0\n{row}\n999999999*\n")


COUNTS = st.one_of(
    st.just(""),
    st.integers(0, 999).map(str),
    st.text("0123456789", max_size=11),
    st.sampled_from([2**30, 2**31 - 1, 2**31, 2**32, 5 * 10**7, 10**8, 10**16, 10**20]).map(str),
)


def walked(tokens):
    """The runs of live cells, a token at a time, or None if they pass a limit."""
    x, y, found = 0, 0, []
    for count, tag in ((int(count or 1), tag) for count, tag in tokens):
        found += [(x, y, count)] * (tag == "o" and count > 0)
        x, y = (0, y + count) if tag == "$" else (x + count, y)
    is_within = sum(count for *_, count in found) <= 10**8 and all(max(x + n, y + 1) <= 2**31 for x, y, n in found)
    return found if is_within else None


@settings(max_examples=400)
@given(st.lists(st.tuples(COUNTS, st.sampled_from("bbo$")), max_size=8), st.integers(1, 30))
def test_the_survey_and_the_decoder_agree_with_a_plain_walk(tokens, cut):
    body, expected = "".join(count + tag for count, tag in tokens).encode(), walked(tokens)
    parts = [body[start : start + cut] for start in range(0, len(body), cut)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(survey, "CHUNK", 16 + cut)
        if expected is None:
            for refuse in (lambda: survey.check_runs(parts), lambda: runs.decode(body)):
                with pytest.raises(LifeError, match="passes the limit"):
                    refuse()
            return
        survey.check_runs(parts)
    if sum(count for *_, count in expected) < 10_000:
        assert set(runs.decode(body)) == {(x + n, y) for x, y, count in expected for n in range(count)}
