"""`python -m pylife`, and the executable's entry point."""

import multiprocessing
import sys

from pylife.cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # in the executable, the worker process starts here too
    sys.exit(main())
