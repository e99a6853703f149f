"""The source of the compiled loops, in Cython's pure Python mode. It is never imported, only built.

The files are joined into one module, so their names must not clash. They may import only cython, numpy and each
other. Every array belongs to numpy and is made with the GIL held, so a lack of memory is an ordinary MemoryError.
A loop that runs out of room stops, and its caller makes more.
"""
