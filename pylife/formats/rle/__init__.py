from pylife.formats.rle.document import find, find_in_comment, read, read_bare, write

__all__ = ["find", "find_in_comment", "read", "read_bare", "write"]
