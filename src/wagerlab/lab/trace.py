"""`wagerlab.trace`: one session, round by round."""

from collections.abc import Sequence
from typing import Any

from wagerlab.core.figures import FORMAT, Note
from wagerlab.core.money import to_number
from wagerlab.core.session import Ending, play_out
from wagerlab.engine.streams import streams
from wagerlab.games.cards_model import CardSession
from wagerlab.lab.answer import Answer
from wagerlab.report.blocks import Block
from wagerlab.report.text.trace import trace_blocks
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import colour
from wagerlab.roulette.session import Session
from wagerlab.runs.parameters import Settings
from wagerlab.runs.run import Run, read_seed

MOST_ROUNDS = 10_000


class Trace(Answer):
    """One session. `trace` lists its rounds, and `session` has its ending, rounds and final bankroll."""

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each round, ready for `pandas.DataFrame`."""
        return list(self.to_dict()["trace"])

    def _blocks(self) -> list[Block]:
        return trace_blocks(self._document)


def trace(system: object, *, set: Settings = None, seed: int | str | None = None, **options: object) -> Trace:
    """Play one session, the first that `simulate` plays with this seed, and return every round of it."""
    run, seed = Run.of(system, set, options), read_seed(seed)
    model, rounds = run.model, list[dict[str, Any]]()
    session = model.session(*next(streams(seed, range(1), model.draws)))
    limits = model.limits._replace(rounds=min(model.limits.rounds, MOST_ROUNDS))
    record = play_out(session, limits, lambda: rounds.append(last_round(session)))
    cut = record.ending == Ending.TIME and limits != model.limits
    notes = [Note("trace-cut", f"A trace stops after {MOST_ROUNDS:,} rounds; the session would go on.")] * cut
    ending = None if cut else Ending(record.ending).label
    return Trace(
        {
            "format": FORMAT,
            "command": "trace",
            "setup": {**run.described(), "seed": seed},
            "trace": rounds,
            "session": {"ending": ending, "rounds": record.rounds, "final": to_number(record.final)},
            "notes": [note.to_dict() for note in (*run.notes(), *notes)],
        }
    )


def last_round(session: object) -> dict[str, Any]:
    """Return the round that a session of either game has just played, as JSON values."""
    if isinstance(session, CardSession):
        before, guess, bet, after = session.move
        return {
            "round": session.seat.played,
            "card": str(before.card),
            "guess": str(guess),
            "bet": bet,
            "drawn": str(after.card),
            "net": after.points - before.points,
            "bankroll": after.points,
        }
    assert isinstance(session, Session) and session.spin is not None
    row = {
        "round": session.seat.played,
        "bets": _listed(session.placed),
        "pocket": session.spin.pocket,
        "colour": colour(session.spin.pocket),
        "net": to_number(session.spin.net_ticks),
        "bankroll": to_number(session.seat.ticks),
    }
    if list(session.asked) != list(session.placed):
        row["asked"] = _listed(session.asked)
    if session.restarted:
        row["restarted"] = True
    if session.seat.held:
        row["held"] = to_number(sum(ticks for _, ticks in session.seat.held))
    return row


def _listed(bets: Sequence[Bet]) -> list[dict[str, Any]]:
    return [{"on": bet.outcome.name.lower(), "amount": to_number(bet.ticks)} for bet in bets]
