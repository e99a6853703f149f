"""What a player can ask for, where that takes more than one call to the game: opening, sharing, changing the rule.

Screens, panels and tools all call these. They may import `board`, the toolkit and the game.
"""
