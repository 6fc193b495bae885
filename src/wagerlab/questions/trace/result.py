"""One session, round by round."""

from collections.abc import Mapping, Sequence

from wagerlab.core.document import Json, Part, optional
from wagerlab.core.messages import Note
from wagerlab.display.blocks import Block
from wagerlab.questions.description import Description
from wagerlab.questions.result import Result


class Stake(Part):
    """An amount on one position."""

    on: str
    amount: float
    pick: str | None = optional()  # of a system file, whose chip it is
    off: bool = optional(False)  # at craps, for a come-out roll


class FiredRule(Part):
    """A rule that held: its place in the file, such as `rules[2]`, and its condition, if it has one."""

    place: str
    condition: str


class SpinRound(Part, kw_only=True):
    """A round of roulette or of a pay table. JSON shows an optional field only where it says something."""

    session: int | None = optional()  # its number, in a backtest
    round: int
    bets: Sequence[Stake]
    pocket: str
    colour: str | None = optional()  # on a wheel
    net: float
    bankroll: float
    asked: Sequence[Stake] | None = optional()  # the system's own bets, where a limit changed them
    restarted: bool = optional(False)
    held: float | None = optional()  # the stakes in prison
    dice: Sequence[int] | None = optional()  # at the craps table
    point: int | None = optional()  # before the roll, and 0 when it is off
    staying: Sequence[Stake] | None = optional()  # after it: the line and come bets that have a point
    # The rest is for system files.
    stage: str | None = optional()  # in which the round was played
    waiting: bool = optional(False)
    picks: Mapping[str, Sequence[str]] | None = optional()  # the bets that each stood for
    rules: Sequence[FiredRule] | None = optional()
    started_again: bool = optional(False)  # after the round, by a rule or in any other way
    counters: Mapping[str, float] | None = optional()  # after the round, with `stake` and any `step`


class CardRound(Part, kw_only=True):
    """A round of Higher or Lower: the `card` that was shown, the decision, and the card `drawn` next."""

    round: int
    card: str
    guess: str
    bet: int
    drawn: str
    net: int
    bankroll: int


TracedRound = SpinRound | CardRound


class SessionEnd(Part):
    """How a session ended, after how many rounds and with how much. One still going has no `ending`."""

    ending: str | None
    rounds: int
    final: float
    number: int | None = optional()  # of a traced one, among the sessions of its seed, from 1


class Trace(Result, kw_only=True):
    """A session's rounds in `trace`, and its end in `session`."""

    command: str = "trace"
    setup: Description
    trace: Sequence[TracedRound]
    session: SessionEnd
    rolled_out: Sequence[SpinRound] = optional(())  # at the craps table, the rolls after the ending
    notes: Sequence[Note]

    def rows(self) -> list[Json]:
        """Return a dict for each round, ready for `pandas.DataFrame`."""
        return list(self["trace"])

    def _blocks(self) -> list[Block]:
        from wagerlab.questions.trace.text import trace_blocks

        return trace_blocks(self)
