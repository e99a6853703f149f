"""Boards, and how they advance. Start at `world.py`; `grid.py` is what every engine offers it.

Worlds, grids and cells are values: they never change once made. Only steppers and caches do.
It may import `pylife.rules`, `errors` and `text`, and knows nothing of files or the screen.
"""
