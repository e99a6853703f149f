"""Rules as values, the notations that spell them, and their meaning in words.

`parsing` hands a text to the reader of its family: `cycles`, `generations` or `ranges`. `spelling` goes the other way.
It knows nothing of boards, and may import only `pylife.errors`, `resources` and `text`.
"""
