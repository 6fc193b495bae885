"""Following a player's code as it runs, to see which stretches of it run and whether it draws on chance."""

import sys
from random import Random
from types import CodeType, FrameType
from typing import Any

from wagerlab.engine.obstacles import OUTSIDE_CHANCE, Unexplorable
from wagerlab.engine.trust import bytecode
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.engine.trust.rehearsal import is_pythons_doing, signal

_MOST_INSTRUCTIONS = 1_000_000  # after so many, only the start of each line is looked at, which is quicker


class Tracer:
    """A context in which code is followed. Takes the state outside the player, and checks that on leaving.

    `found` counts the distinct stretches that have run.
    """

    def __init__(self, outside_state: OutsideState) -> None:
        self.found = 0
        self._modules, self._check = outside_state.reach.namespaces, outside_state.check
        self._unseen: dict[CodeType, set[int]] = {}
        self._instructions = 0
        self._seeded: object = None
        sys._getframe().f_trace_opcodes = True  # Python 3.12 reports instructions only if asked beforehand

    def __enter__(self) -> None:
        self._before = sys.gettrace()
        sys.settrace(self._call)

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._before)
        self._seeded = None
        self._check()

    def _call(self, frame: FrameType, event: str, argument: object) -> Any:
        module = frame.f_globals.get("__name__")
        if module in self._modules:
            return self._follow(frame)
        if module == "random":
            self._chance(frame)
        return None

    def _follow(self, frame: FrameType) -> Any:
        if (unseen := self._unseen.get(code := frame.f_code)) is None:
            unseen = self._unseen[code] = bytecode.stretches(code)
            self.found += 1
        if not unseen:
            return None

        def step(frame: FrameType, event: str, argument: object) -> Any:
            self._instructions += 1
            if frame.f_lasti in unseen:
                unseen.remove(frame.f_lasti)
                self.found += 1
            return step

        frame.f_trace = step  # Python 3.13 reports instructions only to a frame that is traced already
        frame.f_trace_opcodes = self._instructions < _MOST_INSTRUCTIONS
        return step

    def _chance(self, frame: FrameType) -> None:
        """Look at a call into the random module, which is how a Wheel, a Card and most libraries draw.

        Making a generator is harmless, and so is drawing from one that has just been given a seed.
        """
        name, generator = frame.f_code.co_name, frame.f_locals.get("self")
        if name == "seed" and frame.f_locals.get("a") is not None:
            self._seeded = generator
        draws = name not in ("__init__", "seed", "getstate", "setstate") and isinstance(generator, Random)
        if draws and generator is not self._seeded and not is_pythons_doing(frame):
            reason = "the player draws on chance other than self.rng, through a Wheel, a Card or a library"
            signal(Unexplorable(OUTSIDE_CHANCE, reason))
