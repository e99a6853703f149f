"""Widgets, commands, panels and text entry: the parts from which any screen is built.

It imports nothing else of the interface, and knows nothing of the game.
"""
