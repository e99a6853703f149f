"""The game in progress: loading a pattern, running it at a speed, editing it, undo and the timeline.

Start at `game.py`. It may import jobs, storage, the formats and the engine, and knows nothing of the screen.
"""
