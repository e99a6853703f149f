"""Choosing the command, and turning its outcome into an exit code."""

import os
import sys

from pylife.cli import identify, render, run, window
from pylife.cli.arguments import tell
from pylife.errors import LifeError

_COMMANDS = {"run": run.main, "identify": identify.main, "render": render.main}


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    try:
        if argv and argv[0] in _COMMANDS:
            _COMMANDS[argv[0]](argv[1:])
            sys.stdout.flush()
        else:
            window.main(argv, list(_COMMANDS))
    except LifeError as error:
        tell(str(error))
        return 2
    except KeyboardInterrupt:
        tell("interrupted")
        return 130
    except BrokenPipeError:
        # The reader has seen enough, as `head` does. Python would complain again as it flushed at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
