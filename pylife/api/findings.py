"""What Identify and Census find, as plain values with the command line's fields."""

from dataclasses import dataclass
from typing import Any

from pylife.analysis.census import census
from pylife.analysis.identify import Finding
from pylife.analysis.report import examine
from pylife.engine.grid import never
from pylife.engine.world import World


@dataclass(frozen=True)
class Identified:
    """What is not known is None."""

    kind: str
    period: int | None
    dx: int | None
    dy: int | None
    apgcode: str | None
    name: str | None


@dataclass(frozen=True)
class Counted(Identified):
    count: int


def identified(world: World) -> Identified:
    return Identified(**_fields(examine(world, never).finding))


def counted(world: World) -> list[Counted]:
    return [Counted(**_fields(tally.finding), count=len(tally.things)) for tally in census(world, never)]


def _fields(finding: Finding) -> dict[str, Any]:
    return finding._asdict() | {"kind": str(finding.kind)}
