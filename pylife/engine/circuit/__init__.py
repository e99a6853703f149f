"""Turning a rule's table into bitwise operations, and running those on numpy words or on one Python integer.

It knows nothing of boards. It may import `pylife.rules`, and the engine's `arrays` and `colours`.
"""
