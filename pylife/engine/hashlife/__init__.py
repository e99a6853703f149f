"""Quadtrees in which equal squares are stored once, and Gosper's HashLife, which jumps them far ahead.

It may import `circuit` and the engine's cells, geometry and rasters. When to use it is for `plane` to decide.
"""
