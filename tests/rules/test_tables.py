import pytest
from hypothesis import given

from pylife.rules.parsing import parse_rule
from pylife.rules.tables import is_isotropic, transposed
from tests.support import oracle
from tests.support.strategies import blobs, quiet_tables


def swapped(cells):
    return {(y, x) for x, y in cells}


@given(blobs(), quiet_tables)
def test_a_transposed_table_steps_a_transposed_pattern(cells, table):
    assert oracle.step(swapped(cells), transposed(table)) == swapped(oracle.step(cells, table))


@pytest.mark.parametrize(
    ("rule", "expected"), [("Life", True), ("B2-a/S12", True), ("B1/S2V", True), ("B2/S34H", False)]
)
def test_of_the_rules_that_can_be_typed_only_hexagonal_ones_are_not_isotropic(rule, expected):
    assert is_isotropic(parse_rule(rule).steps[0]) == expected
