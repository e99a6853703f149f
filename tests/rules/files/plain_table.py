"""Random tables, and what they mean read one line at a time. It shares no code with pylife."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

PLACES = {"C": (0, 0), "N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
PLACES |= {"NE": (1, -1), "SE": (1, 1), "SW": (-1, 1), "NW": (-1, -1)}
INPUTS = {
    "Moore": "C N NE E SE S SW W NW",
    "vonNeumann": "C N E S W",
    "hexagonal": "C N E SE S W NW",
    "oneDimensional": "C W E",
}
SYMMETRIES = {
    "Moore": "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
    "vonNeumann": "rotate4 rotate4reflect reflect_horizontal",
    "hexagonal": "rotate2 rotate3 rotate6 rotate6reflect",
    "oneDimensional": "reflect",
}
KINDS = [(around, name) for around, names in SYMMETRIES.items() for name in ["none", "permute", *names.split()]]
MOVES = {
    "rotate2": lambda x, y: (-x, -y),
    "rotate3": lambda x, y: (-y, x - y),
    "rotate4": lambda x, y: (-y, x),
    "rotate6": lambda x, y: (x - y, x),
    "rotate8": lambda x, y: (max(-1, min(1, x - y)), max(-1, min(1, x + y))),
    "reflect": lambda x, y: (-x, y),
}


@dataclass
class Table:
    around: str
    symmetry: str
    states: int
    variables: dict
    lines: list

    @staticmethod
    def random(dice, around, symmetry):
        states, size = dice.randint(3, 5), len(INPUTS[around].split())
        variables = {name: dice.sample(range(states), dice.randint(2, states)) for name in ["b", "Z", "a10", "a2"]}
        variables |= {f"any{n}": dice.sample(range(states), states) for n in range(size)}
        lines = []
        for _ in range(dice.randint(4, 9)):
            line = [f"any{n}" for n in range(size)]
            for place in dice.sample(range(size), dice.randint(2, min(size, 5))):
                line[place] = dice.choice(["b", "Z", "a10", "a2", "b", "Z", *range(states)])
            line[dice.randrange(size)] = dice.randrange(1, states)  # so that empty space stays empty
            lines.append([*line, dice.choice([*line, dice.randrange(states)])])
        return Table(around, symmetry, states, variables, lines)

    @property
    def places(self):
        return [PLACES[name] for name in INPUTS[self.around].split()]

    @property
    def text(self):
        settings = (
            f"@RULE Trial\n@TABLE\nn_states:{self.states}\nneighborhood:{self.around}\nsymmetries:{self.symmetry}"
        )
        variables = [f"var {name}={{{','.join(map(str, values))}}}" for name, values in self.variables.items()]
        return "\n".join([settings, *variables, *(",".join(map(str, line)) for line in self.lines), ""])

    def next_state(self, seen):
        """`seen` has the state at each offset."""
        views = [[seen[place] for place in places] for places in self._images]
        for line in self.lines:
            bound = sorted((name for name in self.variables if line.count(name) > 1), reverse=True)
            for values in product(*(self.variables[name] for name in bound)):
                meaning = self.variables | {name: [value] for name, value in zip(bound, values, strict=True)}
                *wanted, result = (meaning.get(word, [word]) for word in line)
                if any(self._matches(wanted, view) for view in views):
                    return result[0]
        return seen[0, 0]

    @cached_property
    def _images(self):
        moves = [move for name, move in MOVES.items() if name in self.symmetry]
        if self.symmetry == "rotate6reflect":
            moves[-1] = lambda x, y: (y, x)
        images = [self.places]
        for image in images:
            images += [new for move in moves if (new := [move(*place) for place in image]) not in images]
        return images

    def _matches(self, wanted, view):
        if self.symmetry != "permute":
            return all(state in states for state, states in zip(view, wanted, strict=True))
        return view[0] in wanted[0] and _pairs_off(sorted(wanted[1:], key=len), view[1:])


def _pairs_off(wanted, states):
    return not wanted or any(
        _pairs_off(wanted[1:], states[:place] + states[place + 1 :])
        for place in map(states.index, set(wanted[0]) & set(states))
    )


def next_state(rule, seen):
    """What pylife's tree says."""
    node = 0
    for place, level in zip(rule.inputs, rule.levels, strict=True):
        node = level[node, seen[place]]
    return node
