"""Files as bytes: telling their kind, opening zips and pictures, and decoding text.

It may import what the formats share, `link`, `engine` and `text`. Each library is imported only when a file needs it.
"""
