"""The board on a screen: the camera, the gestures that move it, and the picture that it sees.

It may import the toolkit and the game. It knows nothing of tools or panels.
"""
