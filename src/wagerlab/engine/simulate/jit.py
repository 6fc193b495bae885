"""`@compiled`: Numba's `njit`, with a disk cache whose every fault costs only a compile.

Numba's own cache raises when its files are damaged or the disk is full. It also looks for edits in the
function's own file alone, although the constants and functions of other files are compiled in with it.
"""

import ast
import contextlib
import functools
import hashlib
import importlib.util
import pickle
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, overload

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile

F = TypeVar("F", bound=Callable[..., Any])


@overload
def compiled(function: F, /) -> F: ...
@overload
def compiled(**options: object) -> Callable[[F], F]: ...
def compiled(function: Any = None, /, **options: object) -> Any:
    """Compile a function on its first call, to run without the GIL, and keep the machine code on disk.

    Write `@compiled`, or give Numba's options: `@compiled(inline="always")`. The code is compiled again after
    an edit to its module, or to any module of the same package that it imports, directly or not.
    """
    if function is None:
        return functools.partial(compiled, **options)
    kernel = numba.njit(**{"nogil": True, **options})(function)
    with contextlib.suppress(
        Exception
    ):  # with no folder to write in, or no source to read, go without a cache
        kernel._cache = _Cache(function)
    return kernel


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache of one function, in which any failure counts as a miss."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = _source_stamp(function.__module__)
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, sig: object, target_context: object) -> object:
        with contextlib.suppress(Exception):
            return super().load_overload(sig, target_context)
        return None

    def save_overload(self, sig: object, data: object) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(sig, data)


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    """The cache's files, with a checksum: damaged machine code would crash or give wrong figures."""

    def save(self, key: object, data: object) -> None:
        code = self._dump((key, data))
        super().save(key, (self._checksum(code), code))

    def load(self, key: object) -> object:
        checksum, code = super().load(key) or (None, b"")
        if checksum != self._checksum(code):
            return None
        saved_key, data = pickle.loads(code)
        return data if saved_key == key else None  # two processes may have picked the same file name

    def _checksum(self, code: bytes) -> bytes:
        return hashlib.sha256(self._source_stamp + code).digest()

    def _load_index(self) -> object:
        with contextlib.suppress(Exception):
            return super()._load_index()
        return {}  # so that the next save replaces a damaged index


@functools.cache
def _source_stamp(module: str) -> bytes:
    """Return a hash of the source of `module` and of all that it imports from its own top-level package."""
    package = module.partition(".")[0]
    root = Path(str(sys.modules[package].__file__)).parent
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        top, *parts = name.split(".")
        if top != package or name in sources:
            continue
        place = root.joinpath(*parts)
        path = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        if path.is_file():
            sources[name] = path.read_bytes()
            waiting += _imported(sources[name], name if place.is_dir() else name.rpartition(".")[0])
    if module not in sources:
        raise FileNotFoundError(f"no source for {module}")
    return hashlib.sha256(repr(sorted(sources.items())).encode()).digest()


def _imported(source: bytes, package: str) -> Iterator[str]:
    """Yield each dotted name that the source's top-level imports may mean as a module."""
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            origin = importlib.util.resolve_name("." * statement.level + (statement.module or ""), package)
            yield origin
            yield from (f"{origin}.{alias.name}" for alias in statement.names)
