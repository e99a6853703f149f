"""The engine for boards with edges, at one bit a cell.

It may import `circuit` and the engine's shared modules, but not `plane`, `fate` or `world`.
"""
