"""`wagerlab.simulate`."""

from concurrent.futures import Executor

from wagerlab.core.figures import Note, Progress
from wagerlab.core.setup import ROULETTE, choice
from wagerlab.engine.obstacles import Unexplorable
from wagerlab.engine.simulation import ENGINES, Plan, Simulation
from wagerlab.lab.parameters import Settings
from wagerlab.lab.result import Result
from wagerlab.lab.runs import Run, read_executor, read_seed, read_sessions, read_workers

USUAL_SESSIONS = 100_000


def simulate(
    system: object,
    *,
    set: Settings = None,
    sessions: int | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    engine: str = "auto",
    executor: Executor | None = None,
    progress: Progress | None = None,
    **options: object,
) -> Result:
    """Play many sessions of a system and return estimates with 95% intervals.

    `system` is a Player class, a built-in's name or a path, and `set` has its parameters. `options` are
    the command's, such as `bankroll=1000` or `goal="+200"`. A seed gives the same figures on any engine,
    with any number of workers and through any executor. `progress(done, total)` is called now and then.
    """
    run = Run.of(system, set, options)
    plan = Plan(
        read_sessions(sessions, USUAL_SESSIONS),
        read_seed(seed),
        choice("engine", engine, ENGINES),
        read_workers(workers),
        read_executor(executor),
        progress,
    )
    return simulated(run, plan, "simulate")


def simulated(
    run: Run, plan: Plan, command: str, obstacle: Unexplorable | None = None, why: Note | None = None
) -> Result:
    """Return the result of a planned simulation, with a note of `why` it was one and any known obstacle."""
    from wagerlab.engine.estimates import carried_by_few, estimate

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
    if run.setup.game == ROULETTE and tally.samples["final"].total > tally.start * tally.sessions:
        text = "These sessions happened to win on average. That is the sample's luck, not the system's:"
        notes.append(
            Note("lucky-sample", f"{text} no bet favours the player, so the true average is no gain.")
        )
    document = run.document(command, summary, sessions=tally.sessions, seed=plan.seed)
    document["engine"] = "compiled" if simulation.compiled else "python"
    return Result(document, run)
