"""The subset of Python that kernels are written in. CPython runs a kernel as it is, to the same results.

A kernel is a method of an ordinary object. The translator looks at that object and at all that it reaches,
and writes every call out in place, so that only numbers are left to work out when the module runs.

- **Variables** are locals, and attributes to which the *class* gives a number. Each stays an int, a float or
  a bool. An attribute starts every run from what the object held, so it also serves as an argument.
- **Arrays** are NumPy's, and lists of ints or of floats. They keep their contents from run to run. An index
  is never negative, with or without a constant that is added to it, and working it out changes nothing.
- **Constants** are all else: other attributes, globals, tuples and objects. A choice that rests on constants
  costs nothing, and the branch that is not taken may hold anything. A tuple of numbers takes any index.
- **Statements** are assignments, `if`, `while`, `for` over a `range` or a tuple, `break`, `continue`,
  `return`, `raise` and `try` with one `except`, which catches every `raise`. There is no recursion.
- **Functions** are those written in the subset, `min`, `max`, `abs`, `int`, `float`, `len` and those below.
  A float is rounded down by `// 1`.

A kernel must itself keep its ints within 64 bits, its floats finite and its divisors from 0.
"""

MOST_UNROLLED = 12  # turns of a `for` with constant bounds, in each of which its variable is a constant
_WORD = 1 << 64


def wrapped(number: int) -> int:
    """Return the low 64 bits of a number, with their sign. A sum or a product inside this may overflow."""
    return (number + _WORD // 2) % _WORD - _WORD // 2


def top_bits(number: int, bits: int) -> int:
    """Return the highest so many of a number's low 64 bits. A product inside this may overflow."""
    return number % _WORD >> 64 - bits


def bit_count(number: int) -> int:
    """Return how many bits are set in a number that is not negative."""
    return number.bit_count()


def lowest_bit(number: int) -> int:
    """Return the place of the lowest bit that is set, in a number that is not 0."""
    return (number & -number).bit_length() - 1
