"""Simulating a run, with the notes that its sample calls for."""

from dataclasses import replace

from wagerlab.core.figures import Note
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.simulate.simulation import Simulation, SimulationPlan
from wagerlab.results.analysis import Analysis
from wagerlab.runs.run import Run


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
    from wagerlab.engine.simulate.estimates import carried_by_few, estimate

    simulation = Simulation(run.model, plan, obstacle)
    simulation.run()
    tally = simulation.tally
    summary = estimate(tally)
    notes = summary.notes = [*([why] if why else []), *simulation.notes, *summary.notes]
    if found := simulation.obstacle:
        order = ", one session after another" if found.in_order else ""
        notes.append(found.note(f"it ran on the plain loop{order}"))
    if run.model.unlimited and (cut := tally.events["time"]):
        text = (
            f"{cut:,} sessions were still going after {run.model.limits.rounds:,} rounds and may never end."
        )
        notes.append(Note("may-never-end", f"{text} They were stopped there and are counted under time."))
    if run.setup.goal is None and carried_by_few(tally):
        text = "A few sessions with huge wins carry the averages, and a sample misses the rarest of them."
        notes.append(
            Note("rare-wins", f"{text} Trust the chances and quantiles, not the averages or their intervals.")
        )
    edge = run.game.best_edge(run.setup)
    if edge is not None and edge >= 0 and tally.samples["final"].total > tally.start * tally.sessions:
        text = "These sessions happened to win on average. That is the sample's luck, not the system's:"
        notes.append(
            Note("lucky-sample", f"{text} no bet favours the player, so the true average is no gain.")
        )
    analysis = run.analysis(command, summary, run.described(sessions=tally.sessions, seed=plan.seed))
    return replace(analysis, engine="compiled" if simulation.compiled else "python")
