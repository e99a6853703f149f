"""What the rule panel's switches make of a step."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylife.formats import rule_field
from pylife.rules.editing import why_no_switches, with_each_step, with_replaced, written_steps
from pylife.rules.parsing import RuleError, parse_rule
from pylife.rules.rule import Term
from pylife.rules.spelling import for_files, titled
from pylife.rules.tables import ALIVE, DEAD, SIDE_CLASSES, TOTALS, SideClass

SWITCHES = [members & centre for members in SIDE_CLASSES.values() for centre in (DEAD, ALIVE)]


def tapped(step, switch):
    return step & ~switch if step & switch == switch else step | switch


@pytest.mark.parametrize("text", ["B3/S23", "B2-a/S12", "B1/S012V", "B/S", "B2/S34H", "B/S0123456H", "B1/SH"])
@given(taps=st.lists(st.sampled_from(SWITCHES), max_size=6))
def test_every_tap_gives_a_rule_that_reads_back_or_is_refused(text, taps):
    rule = parse_rule(text)
    for switch in taps:
        step = tapped(rule.steps[0], switch)
        try:
            rule = with_replaced(rule, (0,), Term(1, step))
        except RuleError:
            assert text.endswith("H")
        else:
            assert rule.steps == rule_field.read(for_files(rule)).rule.steps == (step,)
            assert titled(rule)


def test_a_hexagonal_step_refuses_a_switch_but_can_be_repeated():
    rule = parse_rule("B2/S34H")
    [step] = rule.steps
    with pytest.raises(RuleError, match="hexagonal"):
        with_replaced(rule, (0,), Term(1, tapped(step, SIDE_CLASSES[SideClass(3, 1)] & DEAD)))
    assert with_replaced(rule, (0,), Term(2, step)) == parse_rule("2 * B2/S34H")


@pytest.mark.parametrize(
    ("text", "edited"),
    [("LifeHistory", "B36/S23History"), ("B3/S2|B2/SSuper", "B36/S2|B26/SSuper"), ("345/2/4", "345/26/4")],
)
def test_a_switch_keeps_the_further_states(text, edited):
    rule = parse_rule(text)
    assert why_no_switches(rule) is None
    assert for_files(with_each_step(rule, lambda step: step | TOTALS[6] & DEAD)) == edited


def test_a_switch_works_on_a_lopsided_step():
    rule = parse_rule("W30")
    assert with_each_step(rule, lambda step: step & DEAD).steps == (rule.steps[0] & DEAD,)


def test_fading_cells_allow_neither_a_second_step_nor_birth_on_0():
    rule = parse_rule("345/2/4")
    [(path, _, step)] = written_steps(rule)
    with pytest.raises(RuleError, match="only one step"):
        with_replaced(rule, path, Term(2, step))
    with pytest.raises(RuleError, match="0 neighbours"):
        with_replaced(rule, path, Term(1, step | 1))


@pytest.mark.parametrize(("text", "cause"), [("BoscoHistory", "too many neighbours"), ("WireWorld", "rule file")])
def test_a_rule_with_no_switches_says_why(text, cause):
    rule = parse_rule(text)
    assert cause in why_no_switches(rule)
    assert written_steps(rule) == []
    with pytest.raises(RuleError, match=cause):
        with_each_step(rule, lambda step: step)


def test_the_window_shows_the_refusal_and_keeps_the_rule(open_window):
    player = open_window("x = 2, y = 1, rule = B2/S34H\n2o!")
    player.press("rule", "Sides and corners", "Birth 3b")
    assert "this step is hexagonal" in player.text
    assert for_files(player.world.rule) == "B2/S34H"
