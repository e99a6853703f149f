"""Interning rows of 32-bit words, in a linearly probed table that is at most half full."""

from typing import Any

import cython
import numpy as np
from cython import Py_ssize_t, p_uint, uint, ulonglong

_SCRAMBLER = cython.declare(cython.const[ulonglong], 0x2545F4914F6CDD1D)  # odd, with no pattern in its bits


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hash_of(key: p_uint, width: Py_ssize_t) -> uint:
    mixed: ulonglong = 0
    for word in range(width):
        mixed = (mixed + key[word]) * _SCRAMBLER
    return cython.cast(uint, (mixed ^ (mixed >> 29)) * _SCRAMBLER >> 32)


@cython.final
@cython.cclass
class Interner:
    """As `hashlife.interning.Interner`: the row of zeros is number 0, and the others are numbered as they come.

    `find` and `add` are told how many of a row's words are its key. Where that is a constant, their loops unroll.
    """

    rows = cython.declare(object, visibility="readonly")  # by number, with room to spare
    count = cython.declare(Py_ssize_t, visibility="readonly")
    capacity: Py_ssize_t
    words: uint[:, ::1]  # the same rows
    # A slot is 0, or a row's hash and then its number. So a probe seldom reads a wrong row, and growing reads none.
    _slots: ulonglong[::1]
    _shift: cython.int  # from a hash to its first slot

    def __init__(self, width: int, dtype: Any, capacity: int = 64) -> None:
        self.count = 1
        self._allocate(1 << capacity.bit_length(), width, dtype)

    @property
    def size(self) -> int:
        return self.rows.nbytes + 16 * self.capacity

    @property
    def room(self) -> int:
        return self.capacity - self.count

    def numbers(self, rows: Any) -> Any:
        """`rows` is of this interner's width and type."""
        width: Py_ssize_t = self.words.shape[1]
        keys: uint[:, ::1] = np.require(rows, requirements=["C", "W"]).view(np.uint32).reshape(-1, width)
        numbers = np.empty(len(keys), np.int32)
        found: cython.int[::1] = numbers
        self.make_room(len(keys))
        with cython.nogil:
            for row in range(keys.shape[0]):
                found[row] = self.number(cython.address(keys[row, 0]), width)
        return numbers

    def make_room(self, more: int) -> None:
        if more <= self.room:
            return
        rows = self.rows
        slots: ulonglong[::1] = self._slots
        self._allocate(1 << int(self.count + more - 1).bit_length(), rows.shape[1], rows.dtype)
        self.rows[: self.count] = rows[: self.count]
        with cython.nogil:
            for slot in range(slots.shape[0]):
                if slots[slot]:
                    self._place(slots[slot])

    def _allocate(self, capacity: int, width: int, dtype: Any) -> None:
        if capacity > 2**31:
            raise MemoryError  # numbers would overflow
        rows, slots = np.zeros((capacity, width), dtype), np.zeros(2 * capacity, np.uint64)
        self.rows, self.words, self._slots = rows, rows.view(np.uint32), slots
        self.capacity, self._shift = capacity, 32 - capacity.bit_length()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def find(self, key: p_uint, width: Py_ssize_t) -> uint:
        """The row's number, or 0 if it has none."""
        hashed: uint = _hash_of(key, width)
        slot: Py_ssize_t = hashed >> self._shift
        while self._slots[slot]:
            if self._slots[slot] >> 32 == hashed:
                number: uint = cython.cast(uint, self._slots[slot])
                differs: uint = 0
                for word in range(width):
                    differs |= self.words[number, word] ^ key[word]
                if not differs:
                    return number
            slot = (slot + 1) & (2 * self.capacity - 1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, key: p_uint, width: Py_ssize_t) -> uint:
        """Number a new row. The caller has seen that there is room."""
        number: Py_ssize_t = self.count
        self.count += 1
        for word in range(width):
            self.words[number, word] = key[word]
        self._place(cython.cast(ulonglong, _hash_of(key, width)) << 32 | number)
        return cython.cast(uint, number)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def number(self, key: p_uint, width: Py_ssize_t) -> uint:
        anything: uint = 0
        for word in range(width):
            anything |= key[word]
        return (self.find(key, width) or self.add(key, width)) if anything else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _place(self, entry: ulonglong) -> cython.void:
        slot: Py_ssize_t = entry >> 32 >> self._shift
        while self._slots[slot]:
            slot = (slot + 1) & (2 * self.capacity - 1)
        self._slots[slot] = entry
