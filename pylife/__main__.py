"""`python -m pylife`, and the executable's entry point."""

import multiprocessing
import sys

from pylife.cli.main import main
from pylife.jobs import pool

if __name__ == "__main__":
    multiprocessing.freeze_support()  # in the executable, the worker process starts here too
    if getattr(sys, "frozen", False) and sys.argv[1:] == [pool.WORKER_FLAG]:
        pool.serve()
    sys.exit(main())
