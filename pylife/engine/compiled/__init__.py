"""Compiled inner loops for the infinite board. They only make it faster: pylife is complete without them.

`loops/` is their source, `build_hook` builds it while pylife is installed, and `loader` finds the result.
It may import `circuit` and the engine's shared modules.
"""
