"""What can be told of a piece of a player's code without running it."""

import dis
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from types import CodeType
from typing import NamedTuple

_LOADS_NAME = re.compile("LOAD_(GLOBAL|ATTR|DEREF|FAST)")
_USES_WHOLE = re.compile("GET_ITER|TO_BOOL|UNARY_NOT|COMPARE_OP|.*JUMP.*IF_(TRUE|FALSE)")
_TAKES_WHOLE = {"len", "sum", "min", "max", "sorted", "list", "tuple", "set", "any", "all", "iter", "bool"}
_JUMPS = {*dis.hasjrel, *dis.hasjabs}


class Reading(NamedTuple):
    """The names that code uses.

    `whole` are those of which it may look at more than one key at a time: by `len`, a loop and the like.
    `searched` are the globals in which it looks up an attribute by a computed name, as with `getattr`.
    """

    globals: list[str]
    imports: list[tuple[str, int]]  # with the number of leading dots
    set_attributes: set[str]
    whole: set[str]
    searched: set[str]


def nested(code: CodeType) -> Iterator[CodeType]:
    """Yield this code and that of every function, class and comprehension inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


@lru_cache(maxsize=1024)
def read(code: CodeType) -> Reading:
    """Return the names that this code uses, without those of the code nested in it."""
    found = Reading([], [], set(), set(), set())
    steps = [step for step in dis.get_instructions(code) if step.opname not in ("EXTENDED_ARG", "PUSH_NULL")]
    for at, step in enumerate(steps):
        if step.opname.endswith("_GLOBAL") or step.opname == "LOAD_NAME":
            found.globals.append(step.argval)
            if steps[at - 1].argval in ("getattr", "setattr", "vars") or steps[at + 1].argval == "__dict__":
                found.searched.add(step.argval)
        elif step.opname == "IMPORT_NAME":
            found.imports.append((step.argval, steps[at - 2].argval))
        elif step.opname == "STORE_ATTR":
            found.set_attributes.add(step.argval)
        if _LOADS_NAME.match(step.opname) and _is_used_whole(steps, at):
            found.whole.add(step.argval[-1] if isinstance(step.argval, tuple) else step.argval)
    return found


def _is_used_whole(steps: list[dis.Instruction], at: int) -> bool:
    after, first = steps[at + 1], at
    if after.opname in ("LOAD_ATTR", "LOAD_METHOD"):
        return after.argval in ("keys", "values", "items", "total", "most_common", "copy")
    while steps[first].opname == "LOAD_ATTR":
        first -= 1
    before = steps[first - 1]
    passed = "CALL" in after.opname and before.opname == "LOAD_GLOBAL" and before.argval in _TAKES_WHOLE
    return passed or bool(_USES_WHOLE.match(after.opname))


def stretches(code: CodeType) -> set[int]:
    """Return the offsets at which a stretch starts: instructions that run one after another, with no jump."""
    steps = list(dis.get_instructions(code))
    starts = {step.offset for step in steps if step.is_jump_target}
    starts |= {after.offset for step, after in pairwise(steps) if step.opcode in _JUMPS}
    handlers = {after.offset for step, after in pairwise(steps) if "EXC_INFO" in step.opname}
    return starts | handlers
