"""The types that are known to copy faithfully, and how each is taken apart and put together.

A subclass written in Python is copied with the methods of the built-in type under it, plus its attributes.
So its own constructor, `append` or `__reduce__` never runs. A type that is not covered here is not copied.
"""

import datetime
import io
import operator
import pickle
import re
from array import array
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain
from random import Random
from types import GenericAlias, MemberDescriptorType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

_VALUES = {bool, range, float, complex, Decimal, Fraction, re.Pattern, GenericAlias, type(...)}
_VALUES |= {datetime.date, datetime.time, datetime.datetime, datetime.timedelta, datetime.timezone}
_PANDAS_PARTS = ("pandas", "numpy", "pyarrow", "builtins", "copyreg", "datetime", "decimal")
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8  # bits of `type.__flags__`


class Recipe(NamedTuple):
    """How to copy the built-in part of a value.

    `make(kind, *arguments(value))` is a new one, and `fill(new, items(value))` gives it its contents.
    """

    make: Callable[..., Any]
    arguments: Callable[[Any], Iterable[Any]] = lambda _: ()
    items: Callable[[Any], Iterable[Any]] = lambda _: ()
    fill: Callable[[Any, list[Any]], object] = lambda *_: None


def _mapping(base: Any) -> Recipe:
    def fill(mapping: Any, items: list[Any]) -> None:
        for key, value in zip(items[::2], items[1::2], strict=True):
            base.__setitem__(mapping, key, value)

    return Recipe(base.__new__, items=lambda mapping: chain.from_iterable(base.items(mapping)), fill=fill)


def _collection(base: Any, fill: Callable[[Any, list[Any]], object]) -> Recipe:
    return Recipe(base.__new__, items=base.__iter__, fill=fill)


def _immutable(base: Any, value_of: Callable[[Any], object]) -> Recipe:
    return Recipe(base.__new__, lambda value: (value_of(value),))


def _initialised(recipe: Recipe, base: Any, arguments: Callable[[Any], Iterable[Any]]) -> Recipe:
    def make(kind: type, *given: object) -> object:
        base.__init__(value := base.__new__(kind), *given)
        return value

    return recipe._replace(make=make, arguments=arguments)


def _field(base: type, name: str, value: object) -> Any:
    return vars(base)[name].__get__(value)


_RECIPES: dict[type, Recipe] = {
    object: Recipe(object.__new__),
    SimpleNamespace: Recipe(SimpleNamespace.__new__),
    list: _collection(list, list.extend),
    set: _collection(set, set.update),
    bytearray: _collection(bytearray, bytearray.extend),
    deque: _initialised(_collection(deque, deque.extend), deque, lambda d: ((), _field(deque, "maxlen", d))),
    array: _collection(array, array.extend)._replace(arguments=lambda a: (_field(array, "typecode", a),)),
    dict: _mapping(dict),
    OrderedDict: _mapping(OrderedDict),
    defaultdict: _initialised(
        _mapping(defaultdict), defaultdict, lambda d: (_field(defaultdict, "default_factory", d),)
    ),
    tuple: _immutable(tuple, lambda items: tuple(tuple.__iter__(items))),
    frozenset: _immutable(frozenset, lambda items: tuple(frozenset.__iter__(items))),
    int: _immutable(int, int.__int__),
    float: _immutable(float, float.__float__),
    str: _immutable(str, str.__str__),
    Decimal: _immutable(Decimal, Decimal),
    slice: Recipe(slice.__new__, lambda part: (part.start, part.stop, part.step)),
    operator.itemgetter: Recipe(operator.itemgetter.__new__, lambda getter: getter.__reduce__()[1]),
    operator.attrgetter: Recipe(operator.attrgetter.__new__, lambda getter: getter.__reduce__()[1]),
    partial: Recipe(
        lambda kind: partial.__new__(kind, print),
        items=lambda call: [_field(partial, name, call) for name in ("func", "args", "keywords")],
        fill=lambda call, parts: vars(partial)["__setstate__"](call, (*parts, None)),
    ),
}


def _new_array(_: type, dtype: Any, shape: tuple[int, ...], writable: bool, data: Any) -> Any:
    made = np.fromiter(data, dtype) if dtype.hasobject else np.frombuffer(data, dtype)
    made = made.reshape(shape).copy()
    made.flags.writeable = writable
    return made


def array_arguments(value: Any, writable: bool) -> tuple[Any, ...]:
    """Return the arguments from which ARRAY makes a copy of a NumPy array."""
    return value.dtype, value.shape, writable, tuple(value.flat) if value.dtype.hasobject else value.tobytes()


ARRAY = Recipe(_new_array)


class _PandasPickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if package_of(value if callable(value) else type(value)) not in _PANDAS_PARTS:
            raise TypeError("it holds objects of other kinds")
        return NotImplemented


def pandas_bytes(value: object) -> bytes:
    """Return one of pandas' own objects pickled, or raise TypeError if it holds more than plain data."""
    _PandasPickler(file := io.BytesIO(), 4).dump(value)
    return file.getvalue()


_PANDAS = Recipe(lambda _, data: pickle.loads(data), lambda value: (pandas_bytes(value),))


class Copier(NamedTuple):
    """How a type is copied: its recipe, unless it has only attributes, and where it keeps those."""

    recipe: Recipe | None
    has_dict: bool = False
    slots: tuple[Any, ...] = ()


def copier_of(kind: type) -> Copier | None:
    """Return how to copy a type's objects, or None if that is not known."""
    if kind is np.ndarray:
        return Copier(ARRAY)
    if package_of(kind) == "pandas":
        return Copier(_PANDAS)
    base = built_in_base(kind)
    if base not in _RECIPES or hasattr(kind, "__del__"):
        return None
    return Copier(None if base is object else _RECIPES[base], kind.__dictoffset__ != 0, slots_of(kind))


def built_in_base(kind: type) -> type | None:
    """Return the one type written in C on which a class is built, or None if there are several."""
    in_c = [base for base in kind.__mro__ if not _in_python(base) and base.__name__ != "Generic"]
    return in_c[0] if tuple(in_c) == in_c[0].__mro__ else None


def _in_python(kind: type) -> bool:
    changeable = kind.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE
    return changeable and type(vars(kind).get("__new__")) is not type(len)


def recipe_of(kind: type) -> Recipe:
    """Return the recipe for the built-in container under a class."""
    return next(_RECIPES[base] for base in kind.__mro__ if base in _RECIPES)


def package_of(kind: object) -> str:
    """Return the name of the top package that defines a type or a function."""
    return str(kind.__module__).partition(".")[0]


def is_value(kind: type) -> bool:
    """Tell whether a type's objects never change, so that one can be shared between copies."""
    numpy_value = issubclass(kind, np.generic | np.dtype) and not issubclass(kind, np.void)
    path = package_of(kind) == "pathlib" and hasattr(kind, "__fspath__")
    return kind in _VALUES or path or (numpy_value and package_of(kind) == "numpy")


def spelling(value: object) -> str | None:
    """Return what tells a value from an equal one of its type, as 1.0 is from 1.00 or one time zone's noon
    from another's eleven. Most numbers need nothing.
    """
    if type(value) in (bool, Fraction) or (isinstance(value, float | np.floating | np.integer) and value):
        return None
    return repr(value)


def is_generator(kind: type) -> bool:
    """Tell whether a type is a source of random numbers."""
    return issubclass(kind, Random) or str(kind.__module__).startswith("numpy.random")


@lru_cache(maxsize=256)
def slots_of(kind: type) -> tuple[Any, ...]:
    """Return the descriptors of a class's `__slots__`, inherited ones too."""
    owners = [base for base in kind.__mro__ if "__slots__" in vars(base)]
    return tuple(v for base in owners for v in vars(base).values() if isinstance(v, MemberDescriptorType))


def slot_values(value: object, slots: tuple[Any, ...]) -> dict[Any, Any]:
    """Return those of these slots that are set on an object, by descriptor."""
    try:
        return {slot: slot.__get__(value) for slot in slots}
    except AttributeError:
        values = {}
        for slot in slots:
            with suppress(AttributeError):
                values[slot] = slot.__get__(value)
        return values
