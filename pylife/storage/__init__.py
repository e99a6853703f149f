"""Everything that touches the user's disk: pattern files, folders, My boards, settings, records and the autosave.

It may import the formats, the library and render. It deals in plain values, and knows nothing of the game.
"""
