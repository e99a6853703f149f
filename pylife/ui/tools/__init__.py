"""What a finger holds: a file for each tool, with its gestures, its commands, its card and its marks.

Start at `tool.py`. A tool may import `actions`, `board`, the toolkit and the game, but no panel or screen.
"""
