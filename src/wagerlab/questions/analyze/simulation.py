"""Simulating a run, with the notes that its sample calls for."""

from dataclasses import replace

from wagerlab.betting.compiler.rule_program import program_of
from wagerlab.core.messages import Note
from wagerlab.engine.model import may_never_end
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.simulate.simulation import Simulation, SimulationPlan
from wagerlab.engine.simulate.tally import Tally
from wagerlab.questions.analyze.figures import analysis_of
from wagerlab.questions.analyze.result import Analysis
from wagerlab.questions.run import Run


def simulated(
    run: Run,
    plan: SimulationPlan,
    command: str,
    obstacle: Unexplorable | None = None,
    why: Note | None = None,
) -> Analysis:
    """Return the result of a planned simulation.

    `obstacle` is any known reason to use the plain loop, and `why` a note on why the answer is not exact.
    """
    from wagerlab.engine.simulate.estimates import estimate

    simulation = Simulation(run.model, plan, obstacle, program_of(run.model))
    simulation.run()
    run.work += simulation.cost
    tally = simulation.tally
    summary = estimate(tally)
    notes = summary.notes = [*([why] if why else []), *simulation.notes, *summary.notes]
    if found := simulation.obstacle:
        notes.append(found.plain_loop_note())
    if may_never_end(run.model) and (cut := tally.events["time"]):
        text = (
            "{cut:,} sessions were still going after {rounds:,} rounds and may never end. They were stopped "
            "there, and count as playing all the rounds."
        )
        notes.append(Note("may-never-end", text, cut=cut, rounds=run.model.limits.rounds))
    notes += _rare_wins(run, tally) or _narrow_intervals(run, tally)
    edge = run.edge
    if edge is not None and edge >= 0 and tally.samples["final"].total > tally.start * tally.sessions:
        text = (
            "These sessions happened to win on average. That is the sample's luck, not the system's: none of "
            "its bets favours you, so the true average is no gain."
        )
        notes.append(Note("lucky-sample", text))
    analysis = analysis_of(run, command, summary, run.described(sessions=tally.sessions, seed=plan.seed))
    return replace(analysis, engine="compiled" if simulation.compiled else "python")


def _rare_wins(run: Run, tally: Tally) -> list[Note]:
    """Return a note if the averages rest on large wins, of which the sample has few or none."""
    from wagerlab.engine.simulate.estimates import FEW, carried_by_few

    if run.setup.goal is None and carried_by_few(tally):
        text = "A few sessions with huge wins carry the averages, and a sample misses the rarest of them."
    elif run.game.has_rare_wins(run.setup, run.system.uses_on, FEW / max(1, tally.samples["rounds"].total)):
        text = "This game has large wins so rare that these sessions met few or none of them."
    else:
        return []
    cure = "Trust the chances and quantiles, not the averages or their intervals."
    return [Note("rare-wins", text, cure=cure)]


def _narrow_intervals(run: Run, tally: Tally) -> list[Note]:
    """Return a note if the averages hang on sessions of which the sample has few or none."""
    from wagerlab.engine.simulate.estimates import FEW, too_skewed

    busts, sessions, wagered = tally.events["bust"], tally.sessions, tally.samples["wagered"]
    always_the_same_stakes = sessions * wagered.squares == wagered.total**2
    cannot_lose_all = always_the_same_stakes and wagered.total < sessions * tally.start / 2
    could_bust = busts or (run.game.for_money and not cannot_lose_all)
    if sessions < 2:
        return []  # there are no intervals
    if could_bust and busts + tally.events["stop_loss"] < FEW:
        cause = f"{f'Only {busts:,}' if busts else 'None'} of these sessions went bust or ran short"
    elif run.setup.goal and _goal_would_stand_out(run, tally):
        cause = "Few or none of these sessions reached the goal"
    elif too_skewed(tally):
        cause = "A few unusual sessions weigh heavily here"
    else:
        return []
    text = "{cause}, so the intervals of the averages may be too narrow. Those of the chances still hold."
    return [Note("few-busts", text, cure="More {option.sessions} will help.", cause=cause)]


def _goal_would_stand_out(run: Run, tally: Tally) -> bool:
    """Tell whether the goal was rare, and so far off that one more session there would move the average."""
    from wagerlab.engine.simulate.estimates import FEW

    final, sessions = tally.samples["final"], tally.sessions
    scatter = final.squares - final.total**2 // sessions
    return tally.events["goal"] < FEW and FEW * (run.model.limits.goal - tally.start) ** 2 > scatter
