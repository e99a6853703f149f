"""The public Python API. `pylife` exports it, and docs/command-line-and-api.md describes it.

It may import `play`, `searching` and all below. Whatever only some methods need is imported by them, so that
`import pylife` stays quick.
"""

from pylife.api.arguments import choices_from
from pylife.api.life import Life
from pylife.api.opening import from_array, from_rle, load
from pylife.api.searching import search

__all__ = ["Life", "choices_from", "from_array", "from_rle", "load", "search"]
