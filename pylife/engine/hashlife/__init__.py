"""Quadtrees in which equal squares are stored once, and Gosper's HashLife, which jumps them far ahead.

It may import `compiled`, `circuit` and the engine's shared modules. When to use it is for `plane` to decide.
"""
