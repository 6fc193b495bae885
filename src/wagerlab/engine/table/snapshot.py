"""Freezing a player into a hashable value, and thawing that into a player again.

Two players freeze to equal values only if nothing they can do tells them apart: types, order and
aliasing are all kept. A frozen value is either a plain one, standing for itself, or a tuple whose first
item says how to rebuild it.
"""

from collections.abc import Hashable, Iterable
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from random import Random
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from wagerlab.core.constant import Constant
from wagerlab.core.line import Line
from wagerlab.engine.obstacles import OUTSIDE_CHANCE, TOO_MANY_STATES, UNCOPYABLE, Unexplorable, Unsuited
from wagerlab.engine.table.line_cursor import KEEP, Cursor

MOST_VALUES = 200_000
_VALUE, _SHARED, _AGAIN, _TUPLE, _LIST, _SET, _DICT, _OBJECT, _METHOD, _REDUCED, _LINE = range(11)
_NUMBERS = (bool, float, Decimal, Fraction, complex)  # these can equal an int, so their type is kept


@lru_cache(maxsize=256)
def slots_of(kind: type) -> tuple[Any, ...]:
    """Return the descriptors of a class's `__slots__`, inherited ones too."""
    owners = [base for base in kind.__mro__ if "__slots__" in vars(base)]
    return tuple(v for base in owners for v in vars(base).values() if isinstance(v, MemberDescriptorType))


def slot_values(value: object) -> dict[Any, Any]:
    """Return the slots that are set on an object, by descriptor."""
    return {slot: slot.__get__(value) for slot in slots_of(type(value)) if hasattr(value, slot.__name__)}  # type: ignore[arg-type]


def is_generator(value: object) -> bool:
    """Tell whether a value is a source of random numbers."""
    return isinstance(value, Random) or type(value).__module__.startswith("numpy.random")


class Snapshots:
    """Freezes and thaws the players of one run.

    Takes the objects outside the player, by id, which are shared rather than copied; the types of which
    the run has one object only; and a cursor, to have the player's Line left out.
    """

    def __init__(
        self, shared: dict[int, object], single: Iterable[type], cursor: Cursor | None = None
    ) -> None:
        self.cursor = cursor
        self.size = 0  # how many values the last frozen player held
        self._shared = dict(shared)
        self._plain = {int, str, bytes, type(None), range, *single}
        self._bare: dict[type, bool] = {}
        self._functions: dict[object, FunctionType] = {}
        self._met: dict[int, tuple[int, object]] = {}
        self._made: list[Any] = []
        self._lines: list[Line] | None = None

    def freeze(self, player: object) -> Hashable:
        """Return the player's state as it is."""
        self._lines = None
        return self._freeze_all(player)

    def freeze_apart(self, player: object) -> tuple[Hashable, int]:
        """Return the player's state without its Line, and the edit that was made to the line."""
        if self.cursor is None:
            return self.freeze(player), KEEP
        lines: list[Line] = []
        self._lines = lines
        frozen = self._freeze_all(player)
        if len(lines) != 1:
            raise Unsuited
        return frozen, self.cursor.edit_to(lines[0])

    def held(self, value: object) -> bool:
        """Tell whether the last frozen player held this very object."""
        return id(value) in self._met

    def thaw(self, frozen: Hashable) -> Any:
        """Return a new player in a frozen state."""
        self._made = []
        return self._thaw(frozen)

    def _freeze_all(self, player: object) -> Hashable:
        self._met = {}
        self.size = 0
        try:
            return self._freeze(player)
        except RecursionError:
            raise Unexplorable(UNCOPYABLE, "the player's state is nested too deeply to copy") from None

    def _each(self, values: Iterable[Any]) -> tuple[Any, ...]:
        plain, freeze = self._plain, self._freeze
        frozen = tuple([value if type(value) in plain else freeze(value) for value in values])
        self.size += len(frozen)
        if self.size > MOST_VALUES:
            raise Unexplorable(TOO_MANY_STATES, f"the player's state holds over {MOST_VALUES:,} values")
        return frozen

    def _freeze(self, value: Any) -> Hashable:
        kind: Any = type(value)
        identity = id(value)
        if kind in _NUMBERS:
            return _VALUE, value, kind
        if identity in self._shared:
            return _SHARED, identity
        if identity in self._met:
            return _AGAIN, self._met[identity][0]
        if kind is tuple or kind is frozenset:
            return _TUPLE, kind, self._each(value)
        if kind is Cursor or (kind is Line and self._lines is not None):
            if self._lines is not None:
                self._lines.append(value)
            return (_LINE,)
        if kind not in self._bare and (special := self._special(value)) is not None:
            return special
        self._met[identity] = len(self._met), value  # holding the value keeps its id from being reused
        if kind is list:
            return _LIST, self._each(value)
        if kind is set:
            return _SET, self._each(value)
        if kind is dict:
            return _DICT, self._each(value), self._each(value.values())
        if self._bare[kind]:
            own = getattr(value, "__dict__", {})
            slots = slot_values(value) if slots_of(kind) else {}
            return (
                _OBJECT,
                kind,
                tuple(own),
                self._each(own.values()),
                tuple(slots),
                self._each(slots.values()),
            )
        return self._reduce(value)

    def _special(self, value: Any) -> Hashable | None:
        """Freeze a value that is not copied part by part; of any other, learn how its type is copied."""
        kind = type(value)
        if isinstance(value, Constant):
            self._plain.add(kind)
            return value
        if isinstance(value, Enum | type | ModuleType):
            return self._share(value)
        if kind is MethodType:
            return _METHOD, self._each((value.__func__, value.__self__))
        if kind is FunctionType:
            if value.__module__ and value.__qualname__.isidentifier():
                return self._share(value)
            if value.__closure__ or value.__defaults__ or value.__kwdefaults__ or vars(value):
                raise Unexplorable(UNCOPYABLE, "the player keeps a closure, which cannot be copied")
            return self._share(self._functions.setdefault(value.__code__, value))
        if is_generator(value):
            raise Unexplorable(OUTSIDE_CHANCE, "the player keeps a random generator other than self.rng")
        if hasattr(kind, "__next__") or hasattr(kind, "__del__"):
            raise self._uncopyable(value)
        try:
            object.__new__(kind)  # refused where part of the object lives in C
            self._bare[kind] = True
        except TypeError:
            self._bare[kind] = False
        return None

    def _share(self, value: object) -> Hashable:
        self._shared[id(value)] = value
        return _SHARED, id(value)

    def _reduce(self, value: Any) -> Hashable:
        """Freeze a deque, a Counter, an array and the like, as pickle would take it apart."""
        try:
            parts: str | tuple[Any, ...] = value.__reduce_ex__(4)
        except Exception:
            raise self._uncopyable(value) from None
        if isinstance(parts, str):
            del self._met[id(value)]
            return self._share(value)
        if type(value).__name__ == "ndarray" and value.base is not None and not isinstance(value.base, bytes):
            raise Unexplorable(UNCOPYABLE, "the player keeps a view of an array, which cannot be copied")
        make, arguments, state, items, pairs = (list(parts) + [None] * 3)[:5]
        if state is None and getattr(value, "__dict__", None):
            state = vars(value)  # a Counter's own way leaves out a subclass's attributes
        return (
            _REDUCED,
            self._each((make, arguments)),
            self._each((state, (*(items or ()),), (*(pairs or ()),))),
        )

    def _uncopyable(self, value: object) -> Unexplorable:
        return Unexplorable(UNCOPYABLE, f"the player keeps a {type(value).__name__}, which cannot be copied")

    def _all(self, frozen: tuple[Any, ...]) -> list[Any]:
        thaw = self._thaw
        return [thaw(item) if type(item) is tuple else item for item in frozen]

    def _thaw(self, frozen: Any) -> Any:
        tag, made = frozen[0], self._made
        if tag == _OBJECT:
            made.append(value := object.__new__(frozen[1]))
            if frozen[2]:
                value.__dict__.update(zip(frozen[2], self._all(frozen[3]), strict=False))
            if frozen[4]:
                for slot, item in zip(frozen[4], self._all(frozen[5]), strict=True):
                    slot.__set__(value, item)
            return value
        if tag == _VALUE:
            return frozen[1]
        if tag == _SHARED:
            return self._shared[frozen[1]]
        if tag == _TUPLE:
            return frozen[1](self._all(frozen[2]))
        if tag == _LINE:
            return self.cursor
        if tag == _AGAIN:
            return made[frozen[1]]
        if tag == _METHOD:
            return MethodType(*self._all(frozen[1]))
        return self._thaw_container(tag, frozen)

    def _thaw_container(self, tag: int, frozen: Any) -> Any:
        value: Any = [] if tag == _LIST else set() if tag == _SET else {}
        self._made.append(value)
        if tag == _LIST:
            value.extend(self._all(frozen[1]))
        elif tag == _SET:
            value.update(self._all(frozen[1]))
        elif tag == _DICT:
            value.update(zip(self._all(frozen[1]), self._all(frozen[2]), strict=True))
        else:
            place = len(self._made) - 1
            make, arguments = self._all(frozen[1])
            value = self._made[place] = make(*arguments)
            _fill(value, *self._all(frozen[2]))
        return value


def _fill(value: Any, state: Any, items: Iterable[Any], pairs: Iterable[Any]) -> None:
    if state is not None and hasattr(value, "__setstate__"):
        value.__setstate__(state)
    elif state is not None:
        own, slots = state if isinstance(state, tuple) else (state, {})
        for name, item in {**(own or {}), **slots}.items():
            object.__setattr__(value, name, item)
    for item in items:
        value.append(item)
    for key, item in pairs:
        value[key] = item
