"""Interaction without pygame. Lengths are in points, which the desktop package scales to pixels."""
