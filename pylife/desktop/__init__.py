"""The only package that imports pygame: the window, its loop, its events and its painting.

Start at `loop.py`. It turns events into calls to `ui.app`, and paints the widgets that come back. It decides nothing.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
