"""Keeping slow work off the frame loop: threads, a queue of tasks, a process for HashLife, and a pool of them.

It may import the engine. It knows nothing of the game or the window: work takes values and returns values.
"""
