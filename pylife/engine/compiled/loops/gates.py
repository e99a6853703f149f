"""Running a program of gates over rows of 32 cells. `compiled/programs.py` writes the programs."""

import cython
from cython import Py_ssize_t, p_uint, uint

# What a gate does, in the order of `programs.Operation`.
AND = cython.declare(cython.const[cython.int], 0)
OR = cython.declare(cython.const[cython.int], 1)
XOR = cython.declare(cython.const[cython.int], 2)
FROM_WEST = cython.declare(cython.const[cython.int], 3)
FROM_EAST = cython.declare(cython.const[cython.int], 4)
ONES = cython.declare(cython.const[cython.int], 5)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def run_gates(gate: cython.p_int, gates: Py_ssize_t, registers: p_uint, rows: Py_ssize_t) -> cython.void:
    """A gate is its operation, the places of its two operands and its output, and how many more rows it makes."""
    row: Py_ssize_t
    for _ in range(gates):
        operation, count = gate[0], rows + gate[4]
        left, right, out = registers + gate[1], registers + gate[2], registers + gate[3]
        gate += 5
        if operation == XOR:
            for row in range(count):
                out[row] = left[row] ^ right[row]
        elif operation == AND:
            for row in range(count):
                out[row] = left[row] & right[row]
        elif operation == OR:
            for row in range(count):
                out[row] = left[row] | right[row]
        elif operation == FROM_WEST:
            for row in range(count):
                out[row] = left[row] << 1
        elif operation == FROM_EAST:
            for row in range(count):
                out[row] = left[row] >> 1
        elif operation == ONES:
            for row in range(count):
                out[row] = ~cython.cast(uint, 0)
        else:
            for row in range(count):
                out[row] = _life(left[row - 1], left[row], left[row + 1])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _life(above: uint, here: uint, below: uint) -> uint:
    """The circuit of `circuits._count_for_life`, written out so that it stays in the processor's registers."""
    outer: uint = above ^ below
    ones: uint = outer ^ here
    twos: uint = (above & below) | (outer & here)
    west_ones: uint = ones << 1
    west_twos: uint = twos << 1
    east_twos: uint = twos >> 1
    one_differs: uint = west_ones ^ ones
    may_live: uint = (one_differs ^ (ones >> 1)) | here
    ones_alike: uint = (one_differs | (one_differs >> 1)) ^ may_live
    two_differs: uint = west_twos ^ twos
    twos_are_in_range: uint = (west_ones & ones_alike) ^ (two_differs | (twos ^ east_twos))
    return may_live & twos_are_in_range & (ones_alike ^ east_twos ^ two_differs)


@cython.ccall
def run_program(program: cython.int[:, ::1], registers: uint[::1], rows: Py_ssize_t) -> None:
    run_gates(cython.address(program[0, 0]), len(program), cython.address(registers[0]), rows)
