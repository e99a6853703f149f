"""Boards, and how they advance. Everything here is a value: nothing changes once it is made."""
