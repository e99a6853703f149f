"""The Python API on patterns that are too large to list."""

import pickle
import time

import pylife
from benchmarks.report import Row
from benchmarks.worlds import golly_file

_CALLS = {
    "hash": lambda life, _: hash(life),
    "==": lambda life, copy: life == copy,
    "a notebook's picture": lambda life, _: life._repr_png_(),
    "moved": lambda life, _: life.moved(3, 5),
    "turned": lambda life, _: life.turned(),
    "|": lambda life, copy: life | copy,
}


def rows():
    glider = pylife.load("glider")
    for call in _CALLS.values():
        call(glider, glider)  # so that no import is timed
    patterns = {
        "the Gosper gun at 2^40": pylife.load("gosper-glider-gun").advance(2**40),
        "the metapixel galaxy": pylife.load(golly_file("metapixel-galaxy.mc.gz")),
    }
    for name, life in patterns.items():
        copy = pickle.loads(pickle.dumps(life))
        for what, call in _CALLS.items():
            began = time.process_time()
            call(life, copy)
            yield Row(f"{what} of {name}", 1000 * (time.process_time() - began), "ms", at_most=200)
