"""Telling the player what they are looking at: Identify, Census, Explain, the lens, and a forecast.

It reads worlds and returns findings. It may import `pylife.library`, `formats`, `engine` and `rules`,
but nothing of the game in progress or the screen.
"""
