"""`pylife run`: advance or convert a pattern with no window."""

import argparse
import json
import sys
from pathlib import Path

from pylife.api.life import counted_bounds
from pylife.cli.arguments import headless_parser, open_headless, whole_number
from pylife.cli.progress import progress_to
from pylife.cli.several import answer_each
from pylife.engine.world import World
from pylife.errors import LifeError
from pylife.formats.writer import WRITERS, file_bytes, format_of
from pylife.play.loading import pattern_of
from pylife.rules.spelling import for_files
from pylife.storage.files import write_atomically

_PATIENCE = 100_000  # generations after which --until-settled gives up


def main(argv: list[str]) -> None:
    parser = headless_parser("run", "Advance a pattern, or convert it, with no window.", takes_several=True)
    parser.add_argument("--generations", type=whole_number, metavar="N", help="how many more (default 0)")
    parser.add_argument("--until-settled", action="store_true", help="stop at period 2 too; give up after N")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write the result, by the file's ending")
    parser.add_argument("--to", choices=list(WRITERS), help="the format; with no --output, print the result")
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    arguments = parser.parse_args(argv)
    if len(arguments.sources) == 1:
        _run_one(arguments)
    elif arguments.output or arguments.to:
        raise LifeError("--output and --to write one pattern, so they take one SOURCE.")
    else:
        answer_each(arguments, lambda loaded: _outcome(loaded.world, arguments)[1])


def _run_one(arguments: argparse.Namespace) -> None:
    prints_pattern = arguments.to and not arguments.output
    if prints_pattern and arguments.json:
        raise LifeError("--to and --json would both print: add --output FILE for the pattern.")
    format_name = arguments.to or (arguments.output and format_of(arguments.output))
    start, about, *_ = open_headless(arguments)
    world, figures = _outcome(start, arguments)
    if format_name:
        data = file_bytes(pattern_of(world, about), format_name, arguments.output)
        if prints_pattern:
            sys.stdout.buffer.write(data)
            return
        write_atomically(arguments.output, data)
    print(json.dumps(figures) if arguments.json else "\n".join(f"{key}: {value}" for key, value in figures.items()))


def _outcome(start: World, arguments: argparse.Namespace) -> tuple[World, dict[str, object]]:
    usual_limit = _PATIENCE if arguments.until_settled else 0
    limit = usual_limit if arguments.generations is None else arguments.generations
    with progress_to(start.generation + limit) as progress:
        world = start.advance(limit, progress, until_settled=arguments.until_settled)
        figures = _figures(world)
        if arguments.until_settled:
            figures["peak"] = start.peak_population(world.generation, progress)
    return world, figures


def _figures(world: World) -> dict[str, object]:
    bounds = counted_bounds(world)
    return {
        "generation": world.generation,
        "population": world.population,
        "width": bounds.width,
        "height": bounds.height,
        "fate": str(world.fate),
        "rule": for_files(world.rule),
        "board": str(world.board),
        "wrap": world.board.surface.joins_edges,
    }
