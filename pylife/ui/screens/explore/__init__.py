"""Explore: a whole screen of things to open, with a file for each tab."""
