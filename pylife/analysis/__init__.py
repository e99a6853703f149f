"""Telling the player what they are looking at. Nothing here runs unless it is asked for."""
