"""Finding the compiled loops. `loops` is their module, or None where numpy does the work."""

import importlib
import os
import warnings
from pathlib import Path
from types import ModuleType

from pylife.engine.compiled import sources


def load(source_folder: Path = Path(__file__).with_name("loops")) -> ModuleType | None:
    if os.environ.get("PYLIFE_ENGINE") == "numpy":
        return None
    try:
        built = importlib.import_module(f"{__package__}.{sources.MODULE}")
    except ImportError:
        return None
    # The executable carries no source, so nothing in it can have changed.
    if source_folder.is_dir() and sources.fingerprint(sources.joined(source_folder)) != built.FINGERPRINT:
        advice = "pylife's compiled loops are out of date, so it runs on numpy. To rebuild them: pip install -e ."
        warnings.warn(advice, stacklevel=1)
        return None
    return built


loops = load()
