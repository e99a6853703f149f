"""Keeping slow work off the frame loop: threads, a queue of tasks, and a second process.

It may import the engine. It knows nothing of the game or the window: work takes values and returns values.
"""
