"""`pylife identify`: say what a pattern is, or what is in it."""

import json

from pylife.analysis import wording
from pylife.analysis.census import census
from pylife.analysis.identify import Finding, identify_board
from pylife.cli.arguments import headless_parser, open_headless, whole_number
from pylife.cli.progress import progress_of, progress_to
from pylife.engine.world import World


def main(argv: list[str]) -> None:
    parser = headless_parser("identify", "Say what a pattern is: its kind, period, speed, apgcode and name.")
    parser.add_argument("--generations", type=whole_number, default=0, metavar="N", help="how many to run first")
    parser.add_argument("--census", action="store_true", help="also list the separate objects in it")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args(argv)
    world = open_headless(arguments).world
    with progress_to(world.generation + arguments.generations) as progress:
        world = world.advance(arguments.generations, progress)
    with progress_of("counting the objects") as progress:
        tallies = census(world, progress) if arguments.census else []

    if arguments.json:
        finding = _identified(world)
        objects = [tally.finding._asdict() | {"count": len(tally.things)} for tally in tallies]
        print(json.dumps(finding._asdict() | ({"objects": objects} if arguments.census else {})))
    elif not world.population:
        print("No live cells.")
    elif arguments.census:
        for tally in tallies:
            print(f"{wording.tally_in_words(tally):<32}{tally.finding.apgcode or ''}".rstrip())
    else:
        finding = _identified(world)
        print(f"{wording.headline(finding)}. {wording.behaviour(finding)}")
        for term, fact in (("speed", wording.speed(finding)), ("apgcode", finding.apgcode)):
            if fact:
                print(f"{term}: {fact}")


def _identified(world: World) -> Finding:
    with progress_of("watching for it to come back") as progress:
        return identify_board(world, progress)
