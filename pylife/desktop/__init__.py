"""The only package that imports pygame: the window, its loop, its events and its painting."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
