"""Whatever fills the window. Each screen owns its commands, its tools and its layout, and has a folder or a file here.

Start at `screen.py`. A screen may import anything in the interface but `app`. It builds its panels and tools, and
hands each the parts that it uses.
"""
