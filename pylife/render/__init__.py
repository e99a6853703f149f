"""Pictures of boards as arrays and as files, and the colours that they and the window use.

It may import the formats and the engine. It never imports pygame or the interface, so the command line can use it.
"""
