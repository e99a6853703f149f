"""`pylife` with no command: open the window."""

from pylife.cli.arguments import SOURCE_HELP, Parser, open_arguments
from pylife.engine.geometry import MEDIUM

_FIRST_PATTERN = "gosper-glider-gun"


def main(argv: list[str], commands: list[str]) -> None:
    epilog = f"With no window: {', '.join(f'pylife {command}' for command in commands)}. Each has its own --help."
    parser = Parser("pylife", "Play Conway's Game of Life.", epilog)
    parser.add_argument("source", nargs="?", metavar="SOURCE", help=SOURCE_HELP)
    parser.add_argument("--fullscreen", action="store_true", help="start on the whole screen")
    arguments = parser.parse_args(argv)
    is_welcome = not any(getattr(arguments, name) is not None for name in ("source", "rule", "board", "wrap"))
    if arguments.source is None:
        arguments.source = _FIRST_PATTERN
    loaded = open_arguments(arguments, MEDIUM)

    from pylife.desktop.loop import play  # only now, so that the other commands never load pygame

    play(loaded, is_welcome=is_welcome, fullscreen=arguments.fullscreen)
