"""Lessons, puzzles and the field guide, with no interface code. Their words and boards are data, under `assets/`.

It may import `analysis`, `formats`, `engine` and `rules`, but nothing of the game in progress or the screen.
"""
