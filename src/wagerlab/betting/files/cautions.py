"""Parts of a valid system that have no effect, which its author most likely did not intend."""

from collections.abc import Iterator
from itertools import pairwise

from wagerlab.betting.rules.definition import Definition, Rule
from wagerlab.core.figures import Note


def cautions(system: Definition) -> Iterator[Note]:
    """Yield a note for each stage never played, rule never tried, and pick or counter never used."""
    for stage in _unreached(system):
        yield Note("unreached-stage", f"No move or rule leads to the stage '{stage}', so it is never played.")
    shadowed = dict(pair for stage in system.stages for pair in _shadowed([*system.rules, *stage.rules]))
    for first, blocking in shadowed.items():
        cause = f"{blocking} has no `if` and so ends every spin. Move it down, or give it continue = true."
        yield Note("unreached-rule", f"{first} is never tried, because {cause}")
    parts = system.parts()
    named = {name for part in parts for name in part.bets} | {chip.bet for chip in system.chips()}
    named.update(name for pick in system.picks for name in pick.names())
    for pick in (pick for pick in system.picks if pick.name not in named):
        yield Note("unused-pick", f"The pick '{pick.name}' is never used. To bet on it, name it in `bets`.")
    parts += [part for counter in system.counters for part in counter.start.parts()]
    read = {part.value for part in parts if part.op == "counter"}
    for counter in (counter for at, counter in enumerate(system.counters) if at not in read):
        yield Note("unused-counter", f"Nothing reads the counter '{counter.name}', so it changes no bet.")


def _unreached(system: Definition) -> list[str]:
    reached = [0]
    for at in reached:
        stage = system.stages[at]
        actions = [each.actions for part in (stage.moves, stage.rules, system.rules) for each in part]
        reached += {each.go for each in actions if each.go is not None and not each.leave}.difference(reached)
    return [stage.name for at, stage in enumerate(system.stages) if at not in reached]


def _shadowed(rules: list[Rule]) -> Iterator[tuple[str, str]]:
    """Yield the first rule that stands below one that always ends the spin, and that one."""
    for rule, following in pairwise(rules):
        if rule.condition is None and not rule.carries_on:
            yield following.place, rule.place
            return
