"""What the rule panel's switches make of a step."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pylife.formats import rule_field
from pylife.rules.editing import with_replaced
from pylife.rules.parsing import RuleError, parse_rule
from pylife.rules.rule import Term
from pylife.rules.spelling import for_files, titled
from pylife.rules.tables import ALIVE, DEAD, SIDE_CLASSES, SideClass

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


def test_the_window_shows_the_refusal_and_keeps_the_rule(open_window):
    player = open_window("x = 2, y = 1, rule = B2/S34H\n2o!")
    player.press("rule", "Sides and corners", "Birth 3b")
    assert "this step is hexagonal" in player.text
    assert for_files(player.world.rule) == "B2/S34H"
