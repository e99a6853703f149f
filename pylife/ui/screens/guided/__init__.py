"""Lessons and puzzles: screens with a board of their own, and a card that says what to do on it."""
