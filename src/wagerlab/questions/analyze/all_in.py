"""Noticing that an answer hangs on what a player does when short of the next bet.

By default the session stops there. Many players would stake what is left, which can move the answer far.
"""

from dataclasses import replace

from wagerlab.betting.compiler.rule_program import program_of
from wagerlab.core.errors import WagerlabError
from wagerlab.core.figures import Figure
from wagerlab.core.messages import Note
from wagerlab.display import words
from wagerlab.engine.obstacles import too_many_situations
from wagerlab.engine.simulate.budget import Budget, Budgets
from wagerlab.engine.simulate.simulation import SimulationPlan
from wagerlab.engine.summary import Summary
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.questions.analyze.figures import analysis_of
from wagerlab.questions.analyze.method import solve_exactly, try_exact
from wagerlab.questions.analyze.result import AIMS, Analysis
from wagerlab.questions.analyze.simulation import simulated
from wagerlab.questions.run import Run

QUICK = 4e5  # nominal microseconds for one look
WORTH_SAYING = 0.01
_MOST_SESSIONS = 20_000


def with_all_in_note(analysis: Analysis, run: Run, workers: int) -> Analysis:
    """Return an analysis with a note if going all in would surely move its main figure by over a point."""
    aim = analysis.aim
    if (analysis.figures["short"].value or 0) <= WORTH_SAYING:  # only those sessions could go otherwise
        return analysis
    if not (other := if_all_in(analysis, run, QUICK, workers)):
        return analysis
    own, theirs = analysis.figures[aim], other.figures[aim]
    if abs((own.value or 0) - (theirs.value or 0)) <= WORTH_SAYING or not apart(own, theirs):
        return analysis
    note = Note(
        "all-in-differs",
        "If you bet all that is left when short of the next bet, the chance of {aim} is {chance} instead, "
        "and you go bust in {broke}.",
        cure="For that answer, use {option:all-in}.",
        option="when_short",
        aim=AIMS[aim],
        chance=words.in_words(other.method, theirs, words.chance),
        broke=words.in_words(other.method, other.figures["broke"], words.chance),
    )
    return replace(analysis, notes=[*analysis.notes, note])


def apart(one: Figure, other: Figure) -> bool:
    """Tell whether two chances differ by more than their ranges allow."""
    return (one.low or 0) > (other.high or 0) + 1e-9 or (other.low or 0) > (one.high or 0) + 1e-9


def if_all_in(analysis: Analysis, run: Run, budget: float, workers: int = 1) -> Analysis | None:
    """Return the analysis of the same run going all in when short, if a small budget of work finds it."""
    endless = any(note.code == "may-never-end" for note in analysis.notes)
    if run.setup.when_short != "stop" or analysis.engine == "python" or endless:
        return None
    seed, sessions = analysis.setup.seed or 0, min(_MOST_SESSIONS, analysis.setup.sessions or _MOST_SESSIONS)
    try:
        with OutsideState(run.model.users_code()):
            other = Run(run.system, replace(run.setup, when_short="all-in"))
            if not analysis.sampled:
                found = try_exact(lambda: solve_exactly(other, budget))
                if isinstance(found, Summary):
                    return analysis_of(other, analysis.command, found, other.described())
            # A user's class could end up on the plain loop, where it prints and writes.
            if not run.system.ours or (run.model.unlimited and not analysis.sampled):
                return None
            budgets = Budgets(compiled=Budget(budget / 4), plain=Budget(budget / 2))
            # Going all in makes a state of every small bankroll, so a kernel of its own beats any table.
            no_table = too_many_situations() if program_of(other.model) else None
            plan = SimulationPlan(sessions, seed, workers=workers if no_table else 1, budgets=budgets)
            return simulated(other, plan, analysis.command, no_table)
    except WagerlabError:  # a system may fail on a path that only going all in reaches
        return None
