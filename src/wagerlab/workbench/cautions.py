"""Notes for figures that are right, but are not those of the system that its maker had in mind."""

from collections.abc import Iterator, Sequence

import wagerlab
from wagerlab.display import words
from wagerlab.display.words import money
from wagerlab.questions.analyze.result import Analysis
from wagerlab.questions.trace.result import SpinRound, Stake
from wagerlab.workbench.drafts import Draft
from wagerlab.workbench.requests import Work
from wagerlab.workbench.system_files import SEED

_ROUNDS_WATCHED, _BETS_NAMED = 60, 6


def cautions(work: Work, analysis: Analysis) -> Iterator[str]:
    """Yield a sentence or two on each way in which the system is not played as it is laid out."""
    if isinstance(work.system, Draft):
        yield from _dead_ends(work.system)
    if analysis.figures["rounds"].value == 0:
        if analysis.figures["bust"].value != 1:  # which the verdict explains
            yield "The session ends before its first spin. Check the first bet against the table's limits."
    elif work.system != "optimal":  # which fits its own bets to the table, and is slow to set up
        yield from _changed_bets(work, analysis)


def _dead_ends(draft: Draft) -> Iterator[str]:
    system = draft.to_data()
    for name, stage in system.get("stages", {}).items():
        if not (stage["bets"] or stage.get("push") or stage.get("rules") or system.get("rules")):
            yield (
                f"The stage “{name}” has no chips, so every spin in it is a push, never a win or a loss. "
                "It has no move on a push, so a session that gets there stays there to its end."
            )


def _changed_bets(work: Work, analysis: Analysis) -> Iterator[str]:
    """Watch one session for a first bet that is changed, or any bet of which a position is left out."""
    options = work.session() | {"visits": None}
    rounds = analysis.distributions["rounds"].values[-1] or _ROUNDS_WATCHED
    options["rounds"] = int(min(rounds, _ROUNDS_WATCHED))
    trace = wagerlab.trace(work.found_system, seed=SEED, **options).trace
    spins = [spin for spin in trace if isinstance(spin, SpinRound) and (spin.bets or spin.asked)]
    for spin in spins:
        asked = spin.asked or spin.bets
        left_out = {bet.on for bet in asked} - {bet.on for bet in spin.bets}
        if spin.asked and not spin.restarted and (spin is spins[0] or left_out):
            which = "The first bet" if spin is spins[0] else "A later bet"
            yield (
                f"{which} does not fit the table's limits or the bankroll. The system asks for "
                f"{listed(asked)}, but the figures are for playing {listed(spin.bets)}."
            )
            return


def listed(bets: Sequence[Stake]) -> str:
    """Return bets in a few words."""
    if len(bets) > _BETS_NAMED:
        return f"{money(sum(bet.amount for bet in bets))} on {len(bets)} positions"
    return words.listed([f"{money(bet.amount)} on {bet.on}" for bet in bets] or ["nothing"])
