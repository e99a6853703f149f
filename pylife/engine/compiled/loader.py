"""Finding the compiled loops. `loops` is their module, or None where numpy does the work."""

import importlib
import importlib.util
import os
import warnings
from pathlib import Path
from types import ModuleType

import numpy as np

from pylife.engine.compiled import sources

_SOURCE = Path(__file__).with_name("loops")


def usable_builds() -> list[str]:
    """The names of the modules that have been built and that this processor can run, the fastest last."""
    features = np.show_config("dicts").get("SIMD Extensions", {})
    has_avx2 = not {"AVX2", "X86_V3"}.isdisjoint([*features.get("baseline", ()), *features.get("found", ())])
    names = [sources.BASELINE, sources.WITH_AVX2] if has_avx2 else [sources.BASELINE]
    return [module for name in names if importlib.util.find_spec(module := f"{__package__}.{name}")]


def load() -> ModuleType | None:
    if os.environ.get("PYLIFE_ENGINE") == "numpy" or not (builds := usable_builds()):
        return None
    built = importlib.import_module(builds[-1])
    # The executable carries no source, so nothing in it can have changed.
    if _SOURCE.is_dir() and sources.fingerprint(sources.joined(_SOURCE)) != built.FINGERPRINT:
        advice = "pylife's compiled loops are out of date, so it runs on numpy. To rebuild them: pip install -e ."
        warnings.warn(advice, stacklevel=1)
        return None
    return built


loops = load()
