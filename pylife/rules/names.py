"""Rules that have a name: those that people know, and the presets in assets/rules.toml."""

import re
import tomllib
from functools import cache
from typing import NamedTuple

from pylife.resources import asset

_WELL_KNOWN = {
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


class Preset(NamedTuple):
    name: str
    spelling: str
    about: str


@cache
def presets() -> list[Preset]:
    entries = tomllib.loads(asset("rules.toml").read_text("utf-8"))["preset"]
    return [Preset(entry["name"], entry["rule"], entry["about"]) for entry in entries]


def named_rules() -> dict[str, str]:
    """The spelling of each name."""
    return _WELL_KNOWN | {preset.name: preset.spelling for preset in presets()}


def spelling_of_name(name: str) -> str | None:
    return _spellings().get(_key(name))


@cache
def _spellings() -> dict[str, str]:
    spellings = named_rules() | {other: _WELL_KNOWN[name] for other, name in _OTHER_NAMES.items()}
    return {_key(name): spelling for name, spelling in spellings.items()}


def _key(name: str) -> str:
    return re.sub(r"[\s'’_-]", "", name.lower().replace("&", "and").replace("×", "x"))
