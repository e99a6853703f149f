"""One file for each panel. `toolkit/panel.py` says what a panel offers.

A panel is handed the parts that it uses. It may import `actions`, `board`, the toolkit and the game, but no tool
or screen.
"""
