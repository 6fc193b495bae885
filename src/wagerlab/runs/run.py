"""A system under one set-up, ready for either engine."""

import math
import secrets
from collections.abc import Mapping
from concurrent.futures import Executor
from typing import Any

from wagerlab.core.errors import InputError
from wagerlab.core.figures import FORMAT, Figure, Note
from wagerlab.core.money import TICKS, to_number
from wagerlab.core.setup import ROULETTE, Setup, seed_of, whole
from wagerlab.engine.model import Model
from wagerlab.engine.summary import LEVELS, Summary
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.games.cards_model import CardModel
from wagerlab.games.roulette_model import RouletteModel, check_first_bet
from wagerlab.parallel.workers import usable_cores
from wagerlab.runs.catalog import System, prepare
from wagerlab.runs.parameters import Settings

MOST_SESSIONS = 10**12
MOST_WORKERS = 256


class Run:
    """Takes a system and its set-up, and refuses a first bet under the table minimum."""

    def __init__(self, system: System, setup: Setup) -> None:
        self.system = system
        self.setup = setup
        code = () if system.ours else (system.make, *system.arguments.values())
        self.model: Model = (RouletteModel if setup.game == ROULETTE else CardModel)(system, setup, code)
        if setup.table_min:
            outside_state = OutsideState(code)
            try:
                check_first_bet(system, setup)
            finally:
                outside_state.restore()

    @classmethod
    def of(cls, system: object, settings: Settings, options: Mapping[str, object]) -> "Run":
        """Return the run for a system, its `--set` values and the options, as users give them."""
        return cls(*prepare(system, settings, options))

    def described(self) -> dict[str, Any]:
        """Return the system and every option in force, as JSON values."""
        return {**self.system.to_dict(), **self.setup.to_dict()}

    def notes(self) -> list[Note]:
        """Return what the reader should know of the set-up itself."""
        system = self.system
        if self.setup.on == Setup().on or system.uses_on:
            return list(system.notes)
        text = (
            "chooses its own bets, so --on has"
            if system.ours
            else "never names self.setup.on, so --on may have"
        )
        return [*system.notes, Note("on-unused", f"{system.name} {text} no effect.")]

    def document(self, command: str, summary: Summary, **how: object) -> dict[str, Any]:
        """Return a summary as a result document, in money. `how` joins the set-up."""
        document: dict[str, Any] = {
            "format": FORMAT,
            "command": command,
            "method": summary.method,
            "setup": {**self.described(), **how},
            "figures": {name: _figure(name, figure) for name, figure in summary.figures.items()},
            "spreads": {name: _number(name, spread) for name, spread in summary.spreads.items()},
            "quantiles": {
                name: {
                    str(level): _figure(name, figure) for level, figure in zip(LEVELS, figures, strict=True)
                }
                for name, figures in summary.quantiles.items()
            },
            "distributions": {
                name: {"values": [_number(name, value) for value in values], "chances": chances}
                for name, (values, chances) in summary.distributions.items()
            },
            "notes": [note.to_dict() for note in (*self.notes(), *summary.notes)],
        }
        if summary.fan:
            document["dropped"] = summary.dropped
            document["fan"] = fan_in_money(summary.fan)
        return document


def fan_in_money(fan: Mapping[int, list[int]]) -> dict[str, Any]:
    """Return the bankroll's quantiles by round as a list of rounds and, for each level, a list of amounts."""
    quantiles = {str(level): [to_number(row[k]) for row in fan.values()] for k, level in enumerate(LEVELS)}
    return {"rounds": list(fan), "quantiles": quantiles}


def read_seed(seed: object) -> int:
    """Return the seed that was given, or a new one."""
    return secrets.randbelow(10**9) if seed is None else seed_of(seed)


def read_sessions(sessions: object, default: int) -> int:
    """Return the number of sessions that was given, or the default."""
    return default if sessions is None else whole("sessions", sessions, 1, MOST_SESSIONS)


def read_workers(workers: object) -> int:
    """Return the number of workers that was given, or one for each core."""
    return usable_cores() if workers is None else whole("workers", workers, 1, MOST_WORKERS)


def read_executor(executor: object) -> Executor | None:
    """Return the executor that was given, if any."""
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError(f"executor takes a concurrent.futures.Executor, not {executor!r}.", "executor")
    return executor  # type: ignore[return-value]


def _number(name: str, value: float | None) -> float | None:
    if value is None or value >= 1e305 or math.isnan(value):
        return None
    if name not in ("final", "wagered", "peak", "drawdown"):
        return value
    return to_number(value) if isinstance(value, int) else value / TICKS


def _figure(name: str, figure: Figure) -> dict[str, float | None]:
    return {part: _number(name, value) for part, value in figure.to_dict().items()}
