"""A system under one set-up, ready to be analysed or simulated."""

import secrets
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import repeat
from typing import cast

from wagerlab.betting.built_ins.kelly import Kelly
from wagerlab.betting.catalog import System, bets_of, built_ins, find, from_text, prepare
from wagerlab.betting.hooks import hook_notes, misspellings
from wagerlab.betting.links import unlinked
from wagerlab.betting.parameters import Settings
from wagerlab.core.document import plain
from wagerlab.core.errors import InputError, WagerlabError
from wagerlab.core.messages import Note
from wagerlab.core.setup import MOST_SESSIONS, Setup, seed_of, whole
from wagerlab.engine.parallel.workers import usable_cores
from wagerlab.questions.description import Description
from wagerlab.roulette.layout import layout_for
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.session import Session

MOST_WORKERS = 256


class Run:
    """Takes a system and its set-up, and raises InputError if the system cannot start under it."""

    def __init__(self, system: System, setup: Setup) -> None:
        self.system = system
        code = () if system.ours else (system.make, *system.arguments.values())
        self.work = 0.0  # done on it so far, in nominal microseconds
        self.game = system.game
        self.setup = setup = self.game.fitted(system, setup, code, system.wording() if setup.house else "")
        self.model = self.game.model(system, setup, code)
        self.edge = self.game.system_edge(system, setup, system.ours)

    @classmethod
    def of(cls, system: object, settings: Settings, options: Mapping[str, object]) -> "Run":
        """Return the run for a system, its `--set` values and the options, as users give them."""
        system, options = unlinked(system, options)
        return cls(*prepare(system, settings, options))

    @classmethod
    def saved(cls, setup: Description) -> "Run | None":
        """Return the run behind a saved result, unless its system or its game is not in it, or is Python."""
        try:
            if setup.system_kind == "file" and setup.system_text:
                system = from_text(setup.system_text, bets_of(setup.game, setup.options.wheel))
            elif setup.system_kind in (None, "built-in") and setup.name == setup.system in built_ins():
                system = find(setup.system)
            else:
                return None
            return cls.of(system, setup.set, {**setup.shown, "game": setup.game})
        except InputError:
            return None

    def described(
        self, *, seed: int | None = None, sessions: int | None = None, exact: bool | None = None
    ) -> Description:
        """Return the system and every option in force, with how a result about them was worked out."""
        implied = {*getattr(self.system.make, "implied", ())} - self.system.given().keys()
        return Description(
            system=self.system.source,
            name=self.system.name,
            set={key: value for key, value in self.system.settings().items() if key not in implied},
            uses_on=self.system.uses_on,
            game=self.game,
            options=self.setup,
            shown=self.game.shown(self.setup),
            exact=exact,
            sessions=sessions,
            seed=seed,
            least_edge=None if self.edge is None else float(self.edge),
            edges=self._edges() if self.setup.house else None,
            system_kind=self.system.kind,
            system_text=self.system.text(),
            game_text=plain(getattr(self.game, "text", None) or None),
        )

    def notes(self, never_bets: bool) -> list[Note]:
        """Return what the reader should know of the system and its set-up, given whether it placed no bet."""
        system = self.system
        stopped_at_once = never_bets and self.setup.hard_stop
        no_edge = never_bets and system.make is Kelly and (self.edge or 0) >= 0
        misspelt = [] if system.ours else misspellings(system.make, self.game.player)
        notes = [
            *system.notes,
            *self.game.cautions(replace(self.setup, unit=self._first_chip()), system.uses_on),
            *hook_notes(
                system.name,
                misspelt,
                never_bets and not (stopped_at_once or no_edge),
                in_python=not system.ours,
            ),
        ]
        if no_edge:
            text = "The Kelly criterion stakes nothing without an edge, and this bet gives the player none."
            notes.append(Note("no-bets", text))
        elif system.make is Kelly and (due := self._kelly_stake()) < self.setup.unit:
            text = "The Kelly stake is {due:,.2f} at first, but this bets at least one unit, which is more."
            notes.append(Note("over-kelly", text, cure="Lower {option.unit}.", due=float(due)))
        elif stopped_at_once:
            text = "No bet was placed. {option.hard_stop} refuses a first bet whose loss would pass the stop."
            cure = "If that is the cause, widen the stop or lower {option.unit}."
            notes.append(Note("no-bets", text, cure=cure))
        if self.setup.on == self.game.setup({}).on or system.uses_on:
            return notes
        if system.ours:
            text = "{name} chooses its own bets, so {option} has no effect."
        else:
            text = "{name} never names self.setup.on, so {option} may have no effect."
        return [*notes, Note("on-unused", text, option="on", name=system.name)]

    def _kelly_stake(self) -> Fraction:
        """Return the share of the starting bankroll that `kelly` calls for."""
        player = cast(Kelly, cast(Session, self.model.session(iter(()), 0)).player)
        return Fraction(self.setup.bankroll) * Fraction(*player.share(player.chips))

    def _edges(self) -> dict[str, float]:
        """Return the house edge of each bet that the system may place."""
        bets: Iterable[Outcome] = layout_for(self.setup).covers
        if self.system.ours:
            bets = cast(Session, self.model.session(iter(()), 0)).player._outcomes()
        edges = {bet.name.lower(): self.game.edge_of(self.setup, bet.name) for bet in bets}
        return {name: float(edge) for name, edge in edges.items() if edge is not None}

    def _first_chip(self) -> Decimal:
        """Return the smallest chip of the first round where odds may round it, and else the unit."""
        if not (self.game.layout and self.system.ours):
            return self.setup.unit
        session = cast(Session, self.model.session(repeat(0), 0))
        with suppress(WagerlabError):
            session.play_round()
        return min((bet.amount for bet in session.placed), default=self.setup.unit)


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
        text = "executor takes a concurrent.futures.Executor, not {executor!r}."
        raise InputError(text, "executor", code="not-an-executor", executor=executor)
    return executor  # type: ignore[return-value]
