"""`pylife register` and `pylife unregister`."""

from pylife import registration
from pylife.cli.arguments import Parser


def register(argv: list[str]) -> None:
    Parser("pylife register", "Make pylife open pylife:// links and pattern files, for this user.").parse_args(argv)
    print(registration.set_registered(True))


def unregister(argv: list[str]) -> None:
    Parser("pylife unregister", "Undo pylife register.").parse_args(argv)
    print(registration.set_registered(False))
