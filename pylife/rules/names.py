"""Rules that people know by name."""

import re

NAMED_RULES = {
    "Life": "B3/S23",
    "HighLife": "B36/S23",
    "Seeds": "B2/S",
    "Day & Night": "B3678/S34678",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "2×2": "B36/S125",
    "Life without Death": "B3/S012345678",
    "34 Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Anneal": "B4678/S35678",
    "Coral": "B3/S45678",
    "Diamoeba": "B35678/S5678",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "HoneyLife": "B38/S238",
    "Morley": "B368/S245",
    "Pedestrian Life": "B38/S23",
    "Replicator": "B1357/S1357",
    "tlife": "B3/S2-i34q",
}
_OTHER_NAMES = {
    "Conway": "Life",
    "Conway's Life": "Life",
    "Game of Life": "Life",
    "Conway's Game of Life": "Life",
    "DayNight": "Day & Night",
    "LwoD": "Life without Death",
    "Move": "Morley",
}


def _key(name: str) -> str:
    return re.sub(r"[\s'’_-]", "", name.lower().replace("&", "and").replace("×", "x"))


_SPELLINGS = {_key(name): spelling for name, spelling in NAMED_RULES.items()} | {
    _key(other): NAMED_RULES[name] for other, name in _OTHER_NAMES.items()
}


def spelling_of_name(name: str) -> str | None:
    return _SPELLINGS.get(_key(name))
