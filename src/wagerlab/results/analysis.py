"""What `analyze` and `simulate` find. Amounts are in money, and None stands for no finite number."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wagerlab.core.figures import Figure, Note
from wagerlab.results.description import Description
from wagerlab.results.document import CommandResult, optional

ByLevel = Mapping[float, Sequence[float | None]]


@dataclass(frozen=True)
class Distribution:
    """The values that a measure can take, rising, and the chance of each."""

    values: Sequence[float | None]
    chances: Sequence[float]


@dataclass(frozen=True, kw_only=True)
class Fan:
    """The bankroll's quantiles over time: for each level, such as 0.05, an amount at each of `rounds`.

    A fan that was estimated also has the number of `sessions`, and its 95% intervals in `low` and `high`.
    """

    rounds: Sequence[int]
    sessions: int | None = optional()
    quantiles: ByLevel
    low: ByLevel | None = optional()
    high: ByLevel | None = optional()


@dataclass(frozen=True, kw_only=True)
class Analysis(CommandResult):
    """What a system does to the money. Figures, spreads, quantiles and distributions go by measure."""

    method: str  # exact, bounded or simulation
    setup: Description
    figures: Mapping[str, Figure]
    spreads: Mapping[str, float | None]  # standard deviations
    quantiles: Mapping[str, Mapping[float, Figure]]
    distributions: Mapping[str, Distribution]
    notes: Sequence[Note]
    dropped: float | None = optional()  # the chance of the sessions that a computed result did not follow
    fan: Fan | None = optional()
    engine: str | None = optional()  # of a simulation: compiled or python
    best: Mapping[str, float] | None = optional()  # the best possible chance of the goal, by kind of bet

    @property
    def sampled(self) -> bool:
        """Whether the figures are estimates from a simulation."""
        return self.method == "simulation"

    def cost(self, decimals: int) -> Figure:
        """Return what a session loses on average, rounded. Only a lucky sample can put that below 0."""
        final, least = self.figures["final"], -math.inf if self.sampled else 0

        def lost(amount: float | None) -> float | None:
            return None if amount is None else max(least, round(self.setup.start - amount, decimals))

        return Figure(lost(final.value), lost(final.high), lost(final.low))


@dataclass(frozen=True)
class SamplePath:
    """One session's bankroll at some of its rounds. It has `ended` if its last round is among them."""

    rounds: Sequence[int]
    bankroll: Sequence[float]
    ended: bool


@dataclass(frozen=True)
class Course:
    """The bankroll over time, for a chart. It is `cut` if some sessions go on past the fan's last round."""

    fan: Fan
    paths: Sequence[SamplePath]
    cut: bool
