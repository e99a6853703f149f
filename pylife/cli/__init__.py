"""The command line: a file for each command, and a row for it in `main.py`.

It may import anything, but loads `desktop`, and so pygame, only to open the window.
"""
