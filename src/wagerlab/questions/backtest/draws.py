"""Turning a log into the draws of the game that is played over it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from wagerlab.betting.rules.player import FilePlayer
from wagerlab.core.errors import InputError
from wagerlab.core.messages import Note
from wagerlab.core.seat import Seat
from wagerlab.core.session import Playable
from wagerlab.craps.dice import ROLLS
from wagerlab.games.craps.layout import CrapsLayout
from wagerlab.games.dice import Dice
from wagerlab.games.files.layouts import PayTable
from wagerlab.questions.run import Run
from wagerlab.records.account import Reading
from wagerlab.records.cells import POCKETS
from wagerlab.records.notations import Multipliers, Names, Notation, Rolls, line_decisions, total_of
from wagerlab.records.reading import Log, Recording
from wagerlab.roulette.layout import layout_for
from wagerlab.roulette.outcome import Outcome
from wagerlab.roulette.session import Session
from wagerlab.roulette.wheel import ScriptedWheel

# Given the draws to come and a fresh seat, returns a session.
Starter = Callable[[Iterator[int], Seat], Playable]

_DECISIONS = {"pass", "dont-pass", "twelve"}
_TOTALS = set(map(str, range(2, 13)))


@dataclass(frozen=True)
class Draws:
    """A log's results as `places` in the bins of a game's layout, with how the log was read."""

    places: NDArray[np.unsignedinteger]
    reading: Reading
    notes: list[Note]
    shown: Sequence[str] = ()  # each result as the log has it, where a trace would else show another
    start: Starter | None = None  # where only the plain loop can play them, and `places` are the starter's
    check: Callable[[Playable], None] | None = None  # for after each round


def of_spins(run: Run, recording: Recording) -> Draws:
    """Return the draws of recorded spins, or refuse a pocket that the game's wheel lacks."""
    layout = layout_for(run.setup)
    wheel = [winning.pocket for winning in layout.bins]
    for pocket, hits in zip(layout.pockets, recording.hits, strict=True):
        if hits and pocket not in wheel:
            raise InputError(
                "The record has {pocket}, which {name} gives a weight of 0. Give it a weight, or use "
                "another record.",
                "game",
                code="impossible-pocket",
                pocket=pocket,
                name=run.game.name,
            )
    places = recording.spins.translate(
        bytes(wheel.index(p) if p in wheel else 255 for p in POCKETS).ljust(256)
    )
    return Draws(np.frombuffer(places, np.uint8), recording.reading, recording.notes)


def notations_for(run: Run) -> list[Notation]:
    """Return the ways in which a log of a run's game may be written."""
    table = layout_for(run.setup)
    assert isinstance(table, PayTable)
    if isinstance(table, Dice):
        return [Multipliers(table, has_rolls=table.name == "dice")]
    if isinstance(table, CrapsLayout) or set(table.pockets) == _TOTALS:
        return [Rolls()]
    names = Names(table)
    return [names, Rolls()] if set(table.pockets) == _DECISIONS else [names]


def of_log(run: Run, log: Log) -> Draws:
    """Return the draws of any other game's log, or raise InputError if it lacks what the system needs."""
    table, results, notation = layout_for(run.setup), log.results, log.notation
    assert isinstance(table, PayTable)
    if isinstance(notation, Rolls) and not isinstance(table, CrapsLayout):
        by_totals = set(table.pockets) == _TOTALS
        results = [str(total_of(roll)) for roll in results] if by_totals else line_decisions(results)
        if not results:
            raise InputError("These rolls decide no line bet.", code="no-spins")
        notation = Names(table)
    places = np.fromiter(map(cache(notation.draw_of), results), np.min_scalar_type(len(table.bins) - 1))
    draws = Draws(places, log.reading, log.notes)
    if isinstance(notation, Multipliers):
        return _of_multipliers(run, replace(draws, shown=results), notation)
    if isinstance(table, CrapsLayout) and log.reading.written == "totals":
        return _of_totals(run, replace(draws, shown=results))
    return draws


def _of_multipliers(run: Run, draws: Draws, notation: Multipliers) -> Draws:
    """Give a Python player each multiplier in full, as it may bet on any."""
    if run.system.ours:
        return draws
    table = layout_for(run.setup)
    assert isinstance(table, Dice)

    def start(places: Iterator[int], seat: Seat) -> Session:
        rolls = (table.roll_of(notation.reached(draws.shown[at])) for at in places)
        return Session(run.system, ScriptedWheel(rolls), seat)

    return replace(draws, places=np.arange(len(draws.shown), dtype=np.uint32), start=start)


def _of_totals(run: Run, draws: Draws) -> Draws:
    """Refuse a system that bets on a hardway or watches one. A Python player is refused once it bets."""
    if not run.system.ours:

        def check(session: Playable) -> None:
            assert isinstance(session, Session)
            _refuse_hardways([bet.outcome for bet in session.placed])

        text = (
            "The log has totals only, so spin.bin.dice shows made-up dice with each total: {example} for 8."
        )
        note = Note("totals-only", text, example=str(ROLLS[Rolls().draw_of("8")]))
        return replace(draws, check=check, notes=[*draws.notes, note])
    session = run.model.session(iter(()), 0)
    assert isinstance(session, Session)
    player = session.player
    _refuse_hardways([*(player.book.layout.covers if isinstance(player, FilePlayer) else player._outcomes())])
    return draws


def _refuse_hardways(bets: Sequence[Outcome]) -> None:
    if hardway := next((bet.name for bet in bets if bet.name.startswith("hard ")), None):
        text = "The log has totals, which do not say whether {bet} came."
        cure = "Write both dice of each roll, as in 3-5, or leave out the hardways."
        raise InputError(text, code="needs-both-dice", cure=cure, bet=hardway)
