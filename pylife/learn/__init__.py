"""Lessons, puzzles and the field guide, with no interface code. Their words and boards are data, under `assets/`.

It may import `analysis` and all below it, but nothing of the game in progress or the screen.
"""
