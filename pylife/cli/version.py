"""`pylife --version`."""

from pylife import __version__
from pylife.cli.arguments import Parser
from pylife.engine.compiled import loader


def main(argv: list[str]) -> None:
    Parser("pylife --version", "Print the version, and what runs the loops of the infinite board.").parse_args(argv)
    print(f"pylife {__version__} ({'compiled' if loader.loops else 'numpy'})")
