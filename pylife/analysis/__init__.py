"""Telling the player what they are looking at: Identify, Census and Explain.

It reads worlds and returns findings, and runs only when asked. It may import `pylife.library`, `formats`,
`engine` and `rules`, but nothing of the game in progress or the screen.
"""
