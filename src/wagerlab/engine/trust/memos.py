"""State outside a player that may grow without changing its play: memos, and the caches of functions."""

import gc
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import islice
from types import FunctionType
from typing import Any

from wagerlab.core.constant import Constant
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.table import copyable
from wagerlab.engine.table.snapshot import alike
from wagerlab.engine.trust.rehearsal import Rehearsal
from wagerlab.engine.trust.watches import Watch

_QUICK_ITEMS = 500
_ENOUGH_RESULTS = 2000  # a function that has given so many, none of which can change, is left alone
_PLAIN = {int, str, float, bool, bytes, range, type(None), FunctionType}


def is_fixed(value: object) -> bool:
    """Tell whether a value can never change, and nor can anything in it."""
    if (kind := type(value)) in _PLAIN or issubclass(kind, Constant | Enum | type):
        return True
    if isinstance(value, tuple | frozenset):
        return all(map(is_fixed, value))
    if is_dataclass(kind) and kind.__dataclass_params__.frozen:  # type: ignore[attr-defined]
        return all(is_fixed(getattr(value, field.name)) for field in fields(kind))
    return copyable.is_value(kind)


class Memo(Watch):
    """Watches something that may turn out to be a memo: one that gains entries, and never changes any.

    `known` has the entries that it should hold now, and `first` those that it began with.
    """

    known: Any

    def changed(self, thoroughly: bool = False) -> bool:
        """Tell whether it differs from `known`. Of a large one, only the length, unless `thoroughly`."""
        raise NotImplementedError

    def learn(self) -> list[object] | None:
        """Accept the entries that are new and return their values, or None if anything else changed."""
        raise NotImplementedError

    def put(self, entries: Any) -> None:
        """Make it hold these entries."""
        self.write(entries)
        self.known = entries.copy()

    def restore(self) -> None:
        """Put back what it began with."""
        if self.changed(thoroughly=True) or len(self.known) != len(self.first):
            self.put(self.first)

    def is_part_of(self, full: Any) -> bool:
        """Tell whether every entry that it has gained is also in `full`, with the same value."""
        known, old = self.known, len(self.first)
        if isinstance(known, list):
            return len(known) <= len(full) and all(map(_same, known[old:], full[old:]))
        return all(key in full and _same(known[key], full[key]) for key in islice(known, old, None))


class Growing(Memo):
    """A dict or a list. Takes its name and the thing itself. A dict that is `looked_at_whole` is no memo."""

    def __init__(self, name: str, items: Any) -> None:
        self._items = items
        base = dict if isinstance(items, dict) else list
        super().__init__(name, lambda: base(items), self._refill, min(len(items), _QUICK_ITEMS))
        self.known = self.first.copy()
        self.looked_at_whole = False

    def changed(self, thoroughly: bool = False) -> bool:
        """Compare the entries, or just how many there are."""
        try:
            if len(self.known) > _QUICK_ITEMS and not thoroughly:
                return len(self._items) != len(self.known)
            return bool(self._items != self.known)
        except Exception:
            return True

    def learn(self) -> list[object] | None:
        """Accept entries that were added at the end."""
        extra = len(self._items) - len(self.known)
        if extra <= 0:
            return None
        if isinstance(self._items, list):
            self.known += (new := self._items[-extra:])
        else:
            entries = dict(reversed(list(islice(reversed(self._items.items()), extra))))
            if self.looked_at_whole or not all(map(is_fixed, entries)):
                return None
            self.known.update(entries)
            new = list(entries.values())
        return None if self.changed() else new

    def _refill(self, entries: Any) -> None:
        self._items.clear()
        (self._items.extend if isinstance(entries, list) else self._items.update)(entries)


class SetOnce(Memo):
    """A variable that may be set once, as in `if TABLE is None: TABLE = ...`. Takes a watch on it.

    Its entries are none at first, and then the one value.
    """

    def __init__(self, variable: Watch) -> None:
        self._variable = variable
        super().__init__(variable.name, list, lambda entries: variable.write([variable.first, *entries][-1]))
        self.known = []

    def changed(self, thoroughly: bool = False) -> bool:
        """Compare the value."""
        return self._variable.differs_from(self.known[0] if self.known else self._variable.first)

    def learn(self) -> list[object] | None:
        """Accept the first value that it is given."""
        if self.known:
            return None
        self.known = [self._variable.read()]
        return self.known.copy()  # type: ignore[no-any-return]


def _same(one: object, other: object) -> bool:
    return one == other if type(one) is type(other) and type(one) in _PLAIN else alike(one, other)


class Cache(Watch):
    """Watches a function under `functools.cache` or `lru_cache`. Takes its name and the function.

    A cache is harmless unless the player changes a result that it holds, or it is keyed by an object that
    changes, such as the player. `any_key` allows that, for a method that never looks at its `self`.
    """

    def __init__(self, name: str, function: Any, any_key: bool) -> None:
        super().__init__(f"the cache of {name}", lambda: function.cache_info().misses, lambda _: None)
        self._function, self._any_key = function, any_key
        inside = gc.get_referents(function)  # the only way to a cache's keys
        self._entries = [part for part in inside if type(part) is dict and part is not vars(function)][-1]
        self._mark = [part for part in inside if type(part) is object][-1]  # comes before keyword arguments
        self._old_keys = set(self._entries)
        self._fixed_results = 0
        self._spoiled = False

    def changed(self) -> bool:
        """Tell whether the function has worked out a new result that should be looked at."""
        return self._fixed_results < _ENOUGH_RESULTS and super().changed()

    def results(self) -> Iterable[object]:
        """Return the results that it holds."""
        return [self._call(self._function, key) for key in list(self._entries)]

    def learn(self) -> list[object] | None:
        """Return the new results that could change, or None if one is no longer what the function gives."""
        misses, self.first = self.first, self.read()
        count = self.first - misses if self.first > misses else None  # the player may have emptied it
        new = []
        for key in list(islice(reversed(self._entries), count)):
            if key not in self._entries:
                continue
            result = self._call(self._function, key)
            if not (self._any_key or is_fixed(self._arguments(key))):
                self._spoiled = True
            elif is_fixed(result):
                self._fixed_results += 1
            else:
                self._fixed_results = -(1 << 60)
                self._spoiled |= not self._is_fresh(key, result)
                new.append(result)
        return None if self._spoiled else new

    def restore(self) -> None:
        """Drop the new results if one was changed or has no watch yet, and otherwise keep them."""
        if self.changed() and self.learn():
            self._spoiled = True
        if self._spoiled and self._function.cache_info().maxsize is None:
            for key in self._entries.keys() - self._old_keys:
                del self._entries[key]
        elif self._spoiled:
            self._function.cache_clear()
        self.first, self._spoiled = self.read(), False

    def _is_fresh(self, key: object, result: object) -> bool:
        try:
            with Rehearsal():
                return alike(result, self._call(self._function.__wrapped__, key))
        except (Exception, Unexplorable):
            return False

    def _arguments(self, key: Any) -> tuple[tuple[Any, ...], tuple[tuple[str, Any], ...]]:
        """Return the call that a key stands for: its arguments, a mark, names and values, then any types."""
        parts = key if type(key) is tuple else (key,)
        typed = self._function.cache_parameters()["typed"]
        mark = next((at for at, part in enumerate(parts) if part is self._mark), None)
        if mark is None:
            return parts[: len(parts) // 2] if typed else parts, ()
        count = (len(parts) - 2 * mark - 1) // 3 if typed else (len(parts) - mark - 1) // 2
        named = parts[mark + 1 : mark + 1 + 2 * count]
        return parts[:mark], tuple(zip(named[::2], named[1::2], strict=True))

    def _call(self, function: Any, key: object) -> object:
        given, named = self._arguments(key)
        return function(*given, **dict(named))
