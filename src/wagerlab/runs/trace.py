"""Playing one session and noting down every round."""

from collections.abc import Sequence

from wagerlab.core.figures import Note
from wagerlab.core.money import to_number
from wagerlab.core.session import Ending, Playable, play_out
from wagerlab.engine.streams import streams
from wagerlab.games.cards_session import CardSession
from wagerlab.results.trace import CardRound, SessionEnd, SpinRound, Stake, TracedRound, TraceResult
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import colour
from wagerlab.roulette.session import Session
from wagerlab.runs.run import Run

MOST_ROUNDS = 10_000


def traced(run: Run, seed: int) -> TraceResult:
    """Return the first session of a seed, up to MOST_ROUNDS of it."""
    model, rounds = run.model, list[TracedRound]()
    session = model.session(*next(streams(seed, range(1), model.draws)))
    last_round = _last_card if isinstance(session, CardSession) else last_spin
    limits = model.limits._replace(rounds=min(model.limits.rounds, MOST_ROUNDS))
    record = play_out(session, limits, lambda: rounds.append(last_round(session)))
    cut = record.ending == Ending.TIME and limits != model.limits
    notes = [Note("trace-cut", f"A trace stops after {MOST_ROUNDS:,} rounds; the session would go on.")] * cut
    end = SessionEnd(None if cut else Ending(record.ending).label, record.rounds, to_number(record.final))
    return TraceResult(setup=run.described(seed=seed), trace=rounds, session=end, notes=run.notes() + notes)


def last_spin(session: Playable, number: int | None = None) -> SpinRound:
    """Return the round that a session of roulette has just played. `number` is the session's, if any."""
    assert isinstance(session, Session) and session.spin is not None
    held = session.seat.held
    return SpinRound(
        session=number,
        round=session.seat.played,
        bets=_stakes(session.placed),
        pocket=session.spin.pocket,
        colour=colour(session.spin.pocket),
        net=to_number(session.spin.net_ticks),
        bankroll=to_number(session.seat.ticks),
        asked=_stakes(session.asked) if list(session.asked) != list(session.placed) else None,
        restarted=bool(session.restarted),
        held=to_number(sum(ticks for _, ticks in held)) if held else None,
    )


def _last_card(session: Playable) -> CardRound:
    assert isinstance(session, CardSession)
    before, guess, bet, after = session.move
    return CardRound(
        round=session.seat.played,
        card=str(before.card),
        guess=str(guess),
        bet=bet,
        drawn=str(after.card),
        net=after.points - before.points,
        bankroll=after.points,
    )


def _stakes(bets: Sequence[Bet]) -> list[Stake]:
    return [Stake(bet.outcome.name.lower(), to_number(bet.ticks)) for bet in bets]
