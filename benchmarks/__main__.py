"""`python -m benchmarks [name ...]`. It exits with 1 if a target is missed or a result is wrong."""

import argparse
import importlib
import pkgutil
import sys

from benchmarks import topics
from benchmarks.report import HEADING


def main() -> int:
    known = [module.name for module in pkgutil.iter_modules(topics.__path__)]
    parser = argparse.ArgumentParser("python -m benchmarks", description="Measure pylife against its targets.")
    parser.add_argument("names", nargs="*", metavar="name", help=f"any of {', '.join(known)} (default: all)")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"there is no benchmark called {unknown[0]}: choose from {', '.join(known)}")

    print(HEADING)
    has_missed = False
    for name in names:
        for row in importlib.import_module(f"{topics.__name__}.{name}").rows():
            print(row, flush=True)
            has_missed |= row.is_missed
    return int(has_missed)


if __name__ == "__main__":
    sys.exit(main())
