"""`python -m pylife`, and the executable's entry point."""

import sys

from pylife.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
