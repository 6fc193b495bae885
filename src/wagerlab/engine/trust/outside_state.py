"""Everything outside a user's player that its code can reach.

A table is right only if a player's next move follows from its attributes. So this walks the player's code
to the globals, class attributes, closures and default arguments behind it. Naming a source of chance or the
clock is an obstacle at once, however rarely that line would run. The rest is watched for any change.
"""

import dis
import random
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from wagerlab.core.constant import Constant
from wagerlab.core.errors import is_ours, is_users
from wagerlab.engine.obstacles import HIDDEN_STATE, OUTSIDE_CHANCE, Unexplorable
from wagerlab.engine.table.snapshot import is_generator, slot_values
from wagerlab.engine.trust import watches
from wagerlab.parallel import dask_cluster

_CHANCE_MODULES = ("random.", "_random.", "secrets.", "uuid.", "numpy.random.")
_CHANCE_FUNCTIONS = {"urandom", "getrandom", "getpid", "times"}
_CLOCKS = ("time", "perf_counter", "monotonic", "process_time", "thread_time", "clock", "localtime", "gmtime")
_NOW = {"now", "utcnow", "today"}
_UNSEEN_STATE = {"open", "input", "globals", "eval", "exec", "__import__"}
_WRAPPED = ("__func__", "__self__", "__wrapped__", "fget", "fset", "func")
_SIMPLE = (int, float, str, bytes, bool, type(None))
_QUICK_ITEMS = 500


class OutsideState:
    """Takes the user's class and its arguments. `obstacle` is set where reading the code found one.

    `shared` has every object met, by id, and `modules` the names of the user's modules among them.
    """

    def __init__(self, roots: Iterable[object]) -> None:
        self.obstacle: Unexplorable | None = None
        self.shared: dict[int, object] = {}
        self.modules: set[str] = set()
        self._quick: list[watches.Watch] = []
        self._slow: list[watches.Watch] = []
        self._words: set[str] = set()  # every name that the code mentions
        self._spaces: list[ModuleType] = []
        self._named: set[tuple[int, str]] = set()
        self._to_visit = [(root, "an argument") for root in roots]
        # A player's own modules count as the user's even where they are installed as a library.
        classes = [base for root, _ in self._to_visit if isinstance(root, type) for base in root.__mro__]
        self._homes = {base.__module__ for base in classes} - {"builtins", "typing", "abc"}
        self.active = bool(self._to_visit)
        if self.active:
            self._walk()

    def check(self) -> None:
        """Raise Unexplorable if something that is quick to look at has changed."""
        for watch in self._quick:
            if watch.changed():
                raise watch.obstacle()

    def check_all(self) -> None:
        """Raise Unexplorable if anything has changed."""
        self.check()
        for watch in self._slow:
            if watch.changed():
                raise watch.obstacle()

    def restore(self) -> None:
        """Undo what trying the player out has changed."""
        for watch in self._quick + self._slow:
            if watch.changed():
                watch.write(watch.first)

    def _walk(self) -> None:
        import numpy.random

        self._slow.append(watches.of_generator("numpy.random", numpy.random))
        while self._to_visit:
            while self._to_visit:
                self._visit(*self._to_visit.pop())
            for module in list(self._spaces):
                for word in self._words & vars(module).keys():
                    self._attribute(module, word)
        for value in self.shared.values():
            if self._words & _NOW and isinstance(value, type) and "datetime" in value.__module__:
                self._found(OUTSIDE_CHANCE, "reads the clock")
        # Dask's own draws would be blamed on the player, whose code can draw unseen only through a library.
        if not dask_cluster.shares_this_process() or any(map(self._is_library, self.shared.values())):
            self._slow.insert(0, watches.of_generator("the random module", random._inst))

    def _is_library(self, value: object) -> bool:
        module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
        package = str(module or "builtins").partition(".")[0]
        harmless = package in ("wagerlab", "numpy") or package in sys.stdlib_module_names
        return package in ("importlib", "sys") or not (harmless or self._is_own(str(module)))

    def _found(self, code: str, doing: str) -> None:
        self.obstacle = self.obstacle or Unexplorable(code, f"the player {doing}")

    def _is_own(self, module: str | None, filename: str | None = None) -> bool:
        filename = filename or getattr(sys.modules.get(module or ""), "__file__", None)
        if filename is None:
            return module not in sys.builtin_module_names
        return is_users(filename) or (module in self._homes and not is_ours(filename))

    def _follow(self, values: Iterable[object], name: str) -> None:
        self._to_visit += [(value, name) for value in values if type(value) not in _SIMPLE]

    def _variable(self, space: dict[str, Any], key: str, name: str) -> None:
        if (id(space), key) not in self._named:
            self._named.add((id(space), key))
            self._quick.append(watches.of_name(name, space, key))
            self._follow([space.get(key)], name)

    def _attribute(self, module: ModuleType, word: str) -> None:
        value, name = vars(module)[word], f"{module.__name__}.{word}"
        if self._is_own(module.__name__):
            self._variable(vars(module), word, name)
        elif id(value) not in self.shared and (callable(value) or isinstance(value, ModuleType)):
            self._follow([value], name)
        elif name == "os.environ":
            self._found(HIDDEN_STATE, "uses os.environ")

    def _visit(self, value: Any, name: str) -> None:
        if id(value) in self.shared or type(value) in _SIMPLE:
            return
        if isinstance(value, Constant) and not self._is_own(type(value).__module__):
            return
        self.shared[id(value)] = value
        if isinstance(value, ModuleType):
            self._module(value.__name__)
            self._spaces.append(value)
        elif isinstance(value, type):
            self._class(value)
        elif isinstance(value, FunctionType) and self._is_own(value.__module__, value.__code__.co_filename):
            self._function(value)
        elif isinstance(value, tuple | frozenset):
            self._follow(value, name)
        elif isinstance(value, random.SystemRandom):
            self._found(OUTSIDE_CHANCE, f"draws from {name} rather than self.rng")
        elif is_generator(value) and not callable(value):
            if not hasattr(value, "entropy"):  # a SeedSequence draws nothing itself
                self._slow.append(watches.of_generator(name, value))
        elif hasattr(type(value), "__next__") and not hasattr(value, "write"):
            self._found(HIDDEN_STATE, f"keeps state outside itself, in the iterator {name}")
        elif type(value).__module__.partition(".")[0] not in ("logging", "typing", "rich"):
            self._object(value, name)

    def _module(self, module: str) -> None:
        if f"{module}.".startswith(_CHANCE_MODULES):
            self._found(OUTSIDE_CHANCE, f"uses the module {module.lstrip('_')} rather than self.rng")
        elif module in sys.modules and self._is_own(module):
            self.modules.add(module)

    def _class(self, cls: type) -> None:
        self._module(cls.__module__)
        if self._is_own(cls.__module__):
            self._quick.append(watches.of_class(cls))
            self._follow(cls.__bases__, cls.__name__)
            for key, value in vars(cls).items():
                if callable(value) or not key.startswith("__"):
                    self._follow([value], f"{cls.__name__}.{key}")

    def _function(self, function: FunctionType) -> None:
        self._module(function.__module__ or "")
        for code in _nested(function.__code__):
            self._words.update(code.co_names)
            for step in dis.get_instructions(code):
                if step.opname.endswith("_GLOBAL"):
                    self._variable(function.__globals__, step.argval, f"the global {step.argval}")
                    if step.argval in _UNSEEN_STATE and step.argval not in function.__globals__:
                        self._found(HIDDEN_STATE, f"calls {step.argval}(), which can reach state unseen")
                elif step.opname == "IMPORT_NAME":
                    self._module(step.argval)
                    self._follow([sys.modules.get(step.argval)], step.argval)
        for key, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            watch = watches.of_cell(f"the closure variable {key}", cell)
            if key != "__class__":
                self._quick.append(watch)
                self._follow([watch.first], watch.name)
        defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        self._follow(defaults, f"a default argument of {function.__name__}")
        if vars(function) or function.__name__ in self._words:
            self._follow([vars(function)], f"an attribute of the function {function.__name__}")

    def _object(self, value: Any, name: str) -> None:
        kind = type(value)
        if isinstance(value, watches.CONTAINERS):
            quick = len(value) <= _QUICK_ITEMS
            (self._quick if quick else self._slow).append(watches.of_container(name, value))
            self._follow([*value, *value.values()] if isinstance(value, dict) else value, name)
        elif kind.__name__ == "array" or (kind.__name__ == "ndarray" and value.ndim):
            quick = len(value.tobytes()) <= 8 * _QUICK_ITEMS
            (self._quick if quick else self._slow).append(watches.of_buffer(name, value))
        if isinstance(value, partial):
            self._follow([*value.args, *value.keywords.values()], name)
        if self._is_own(kind.__module__):
            self._follow([kind], name)
        elif callable(value) or hasattr(kind, "__get__"):
            self._callable(value, name)
            return
        if isinstance(space := getattr(value, "__dict__", None), dict):
            self._follow([space], name)
        if slots := slot_values(value):
            self._quick.append(watches.of_slots(name, value))
            self._follow(slots.values(), name)

    def _callable(self, value: Any, name: str) -> None:
        """Look at a library's function, or through a wrapper at the user's."""
        module, called = str(getattr(value, "__module__", "")), str(getattr(value, "__name__", ""))
        owner = getattr(value, "__self__", None)
        if f"{module}.".startswith(_CHANCE_MODULES) or is_generator(owner):
            self._found(OUTSIDE_CHANCE, f"draws from {name} rather than self.rng")
        elif module in ("posix", "nt") and called in _CHANCE_FUNCTIONS:
            self._found(OUTSIDE_CHANCE, f"draws from os.{called} rather than self.rng")
        elif module == "time" and called.startswith(_CLOCKS):
            self._found(OUTSIDE_CHANCE, "reads the clock")
        elif hasattr(value, "cache_info") and "." in value.__qualname__ and self._is_own(module):
            self._found(HIDDEN_STATE, f"keeps state outside itself, in the cache of {name}")
        if not isinstance(owner, ModuleType):
            self._follow([getattr(value, part, None) for part in _WRAPPED], name)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)
