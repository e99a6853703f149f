"""A rule as a cycle of neighbourhood tables, the notations that spell it, and its meaning in words.

It knows nothing of boards, and may import only `pylife.errors`, `resources` and `text`.
"""
