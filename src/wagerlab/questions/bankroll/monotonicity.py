"""Telling whether more money is sure to be safer for a system.

Give two players of one system the same spins, and one of them more money. If the system takes no notice of
its money and a bet that cannot be covered ends the session, they place the same bets for as long as both
play. The richer reaches a goal no later and any stop at the same time, so its bust means both bust.
That needs a goal and stops that are fixed amounts, not percentages of the bankroll.
"""

import sys
from contextlib import suppress
from dataclasses import fields, replace
from decimal import Decimal
from itertools import repeat
from types import FrameType
from typing import Any

from wagerlab.betting.rules.player import FilePlayer
from wagerlab.core.figures import Figure
from wagerlab.core.messages import said
from wagerlab.core.player_base import PlayerBase
from wagerlab.core.seat import Seat
from wagerlab.core.session import Limits, play_out
from wagerlab.core.setup import MOST_MONEY, Setup
from wagerlab.engine.exact.forward import ExactTooCostly, analyse
from wagerlab.engine.model import BANKROLL
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.streams import streams
from wagerlab.engine.table.state_table import StateTable
from wagerlab.engine.trust.audit import with_table
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.engine.trust.rehearsal import Rehearsal
from wagerlab.questions.analyze.method import USUAL_BUDGET, solve_exactly
from wagerlab.questions.run import Run
from wagerlab.roulette.layout import layout_for

_SESSIONS, _ROUNDS, _TOTAL = 200, 2_000, 20_000


def why_not_monotone(run: Run, goal_moves: bool, explore: bool) -> str | None:
    """Return why a smaller bankroll than the run's might be safer, as a clause, or None if none can be.

    `goal_moves` is true of a goal such as +50. With `explore` every state is looked at, and not only a
    sample of sessions, which is all that a simulated answer rests on.
    """
    setup = run.setup
    if run.game.why_not_monotone:
        return run.game.why_not_monotone
    if setup.when_short != "stop":
        return said("{option.when_short:{rule}} makes the bets depend on the bankroll", rule=setup.when_short)
    if _raises_matter(run):
        return "a player who is short of money raises by less"
    if setup.trailing_share:
        return "a trailing stop that is a share of the peak lets a richer player fall further"
    if setup.zero_rule.startswith("en-prison"):
        return "a stake in prison can keep a poorer player at the table"
    player = getattr(run.model.session(repeat(0), 0), "player", None) if run.system.ours else None
    if isinstance(player, FilePlayer) and not player.progression:  # a file says what it reads
        looks = player.book.system.money_read - {"profit"}  # which is the same whatever was brought
        return "the system looks at its bankroll" if looks else None
    reads: list[str] = []
    spied = _spy_on(setup, ("bankroll", "goal") if goal_moves else ("bankroll",), reads)
    _sample(run, spied, reads)
    if explore and not reads:
        _explore(Run(run.system, spied), reads)
    return f"the system looks at its {reads[0]}" if reads else None


def _raises_matter(run: Run) -> bool:
    """Tell whether a raise that only the richer player can cover may leave that one less safe.

    A built-in sees only who won, so both go on betting alike. If a raise that loses takes all of the stake,
    the richer is never behind while the poorer has money. With a stop it may play on after the poorer.
    """
    layout = layout_for(run.setup)
    if not layout.growth:
        return False
    part_lost = any(-1 < raised.pays < 0 for result in layout.bins for raised in result.raised.values())
    is_plain = run.system.kind == "built-in" and run.model.has_one_bet()
    return part_lost or not is_plain or run.setup.nearest_stop is not None


def bust_before(run: Run, goal: Decimal) -> Figure | None:
    """Return the chance of bust before a goal is reached, which is quick to find and at most the run's own.

    Returns None if it is not quick after all, or if the player would notice the goal and might bet otherwise.
    """
    if run.game.why_not_monotone or goal > MOST_MONEY:
        return None
    reads: list[str] = []
    capped = Run(run.system, replace(run.setup, goal=goal))
    spied = _spy_on(capped.setup, ("goal",), reads)
    _sample(capped, spied, [], sessions=1)
    watched = Run(run.system, spied)
    try:
        bust = None if reads else solve_exactly(watched, USUAL_BUDGET / 20).figures["bust"]
    except (ExactTooCostly, Unexplorable):
        return None
    finally:
        run.work += watched.work
    return None if reads else bust


def _spy_on(setup: Setup, names: tuple[str, ...], reads: list[str]) -> Setup:
    """Return a copy of a set-up that adds to `reads` whenever a player looks at one of these options."""

    class Spied(Setup):
        def __getattribute__(self, name: str) -> Any:
            if name in names and not reads and _in_a_player(sys._getframe(1)):
                reads.append(name)
            return object.__getattribute__(self, name)

    return Spied(**{field.name: getattr(setup, field.name) for field in fields(setup)})


def _in_a_player(frame: FrameType | None) -> bool:
    while frame is not None:
        code = frame.f_code
        if code.co_argcount and issubclass(type(frame.f_locals.get(code.co_varnames[0])), PlayerBase):
            return True
        frame = frame.f_back
    return False


def _sample(run: Run, setup: Setup, reads: list[str], sessions: int = _SESSIONS) -> None:
    """Play some sessions. Unlike exploring, this also sees what a player reads while it is being made."""

    class Spied(Seat):
        def bankroll(self) -> Decimal:
            reads.append("bankroll")
            return super().bankroll()

    limits, layout, played = Limits.of(run.setup).at_most(_ROUNDS), layout_for(run.setup), 0
    with OutsideState(run.model.users_code()) as outside_state:
        for draws, seed in streams(0, range(sessions), layout.chance):
            with Rehearsal(outside_state.active, must_finish=True):
                played += play_out(run.model.session(draws, Spied(setup, seed)), limits).rounds
            if reads or played > _TOTAL:
                return


def _explore(run: Run, reads: list[str]) -> None:
    def job(table: StateTable) -> None:
        with suppress(ExactTooCostly):
            analyse(table, USUAL_BUDGET)
        if table.reads & BANKROLL:
            reads.append("bankroll")

    with suppress(Unexplorable):
        with_table(run.model, OutsideState(run.model.users_code()), job)
