"""What is on the screen and what a touch does, without pygame. Lengths are in points, which `desktop` makes pixels.

Start at `app.py`. Each of these may import only those after it: `app` or `unattended`,
`screens`, `closing`, `autosave`, `session`, `panels` or `tools`, `actions`, `board`, `toolkit`.
Below `session`, everything is handed just the parts that it uses.
"""
