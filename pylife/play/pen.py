"""The state in which the player draws."""

from typing import NamedTuple

from pylife.rules.families import TreeRule
from pylife.rules.rule import LIFE, Rule


class Pen(NamedTuple):
    """A state, and the rule under which it was chosen."""

    rule: Rule = LIFE
    state: int = 1

    def state_under(self, rule: Rule) -> int:
        """The choice lasts while it means the same: a wall stays a wall when only History's base is changed."""
        is_akin = type(rule) is type(self.rule) and not isinstance(rule, TreeRule)
        if rule == self.rule or (is_akin and self.state < rule.states):
            return self.state
        return building_state(rule) or 1


def building_state(rule: Rule) -> int | None:
    """The first state of a rule file that lasts with nothing beside it, as wire does. Things are built of that."""
    if not isinstance(rule, TreeRule):
        return None
    return next((state for state in range(1, rule.states) if _next_when_alone(rule, state) == state), None)


def _next_when_alone(rule: TreeRule, state: int) -> int:
    node = 0
    for offset, level in zip(rule.inputs, rule.levels, strict=True):
        node = int(level[node, state if offset == (0, 0) else 0])
    return node
