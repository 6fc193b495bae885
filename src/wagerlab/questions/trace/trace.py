"""`wagerlab.trace`: one session, round by round."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Unpack

from wagerlab.betting.links import unlinked
from wagerlab.betting.parameters import Settings
from wagerlab.betting.rules.definition import StakeList
from wagerlab.betting.rules.player import FilePlayer, RoundLog
from wagerlab.core.errors import InputError
from wagerlab.core.messages import Note
from wagerlab.core.money import to_number
from wagerlab.core.session import Ending, Playable, play_out
from wagerlab.core.setup import COMPUTER, MOST_SESSIONS, whole
from wagerlab.display.words import plural
from wagerlab.engine.obstacles import OUTSIDE_CHANCE, Unexplorable
from wagerlab.engine.simulate import plain
from wagerlab.engine.streams import streams
from wagerlab.engine.trust.outside_state import OutsideState
from wagerlab.engine.trust.rehearsal import Rehearsal
from wagerlab.games.cards_session import CardSession
from wagerlab.games.craps.session import CrapsSession
from wagerlab.questions.options import Options, SystemName
from wagerlab.questions.run import Run, read_seed
from wagerlab.questions.trace.result import (
    CardRound,
    FiredRule,
    SessionEnd,
    SpinRound,
    Stake,
    Trace,
    TracedRound,
)
from wagerlab.questions.trace.rolls import watch_roll_out, with_dice
from wagerlab.roulette.bet import Bet
from wagerlab.roulette.layout import colour
from wagerlab.roulette.names import chips_of
from wagerlab.roulette.player import Player
from wagerlab.roulette.session import Session


def trace(
    system: SystemName,
    *,
    set: Settings = None,
    seed: int | str | None = None,
    session: int | str | None = None,
    **options: Unpack[Options],
) -> Trace:
    """Play one session and return every round of it.

    It is the one of that number, counted from 1, that `simulate` plays with this seed, or else the first.
    """
    system, options = unlinked(system, options, without=("visits",))
    run = Run.of(system, set, options)
    number = None if session is None else whole("session", session, 1, MOST_SESSIONS)
    if number and seed is None:
        text = "{option.session} replays a session of an earlier run. Give that run's {option.seed} too."
        raise InputError(text, "seed", code="session-needs-seed")
    if run.setup.visits:
        text = "A trace is of one session. Leave out {option.visits} or {option.trace}."
        raise InputError(text, "visits", code="trace-is-one-session")
    return traced(run, read_seed(seed), number)


MOST_ROUNDS = 10_000
_TRIED, _MOST_EARLIER, _AT_ONCE = 30, 100_000, 1024  # sessions


def traced(run: Run, seed: int, number: int | None = None) -> Trace:
    """Return the session of a seed with this number, from 1, or else its first, up to MOST_ROUNDS of it."""
    outside_state = OutsideState(run.model.users_code())
    if number is None or not outside_state.active:
        return _traced(run, seed, number or 1)
    obstacle = _obstacle(run, seed, number, outside_state)
    if not (obstacle and obstacle.in_order):
        return _traced(run, seed, number)
    if obstacle.code == OUTSIDE_CHANCE:
        cause = obstacle.note(f"session {number:,} cannot be replayed")
        text = "{cause} Have it draw from self.rng, or leave out {option.session}."
        raise InputError(text, "session", code="cannot-replay", cause=cause)
    if number > _MOST_EARLIER:
        cause = obstacle.note(f"only its first {_MOST_EARLIER:,} sessions can be replayed")
        text = "{cause} Have it change nothing but attributes of self."
        raise InputError(text, "session", code="cannot-replay", cause=cause)
    for first in range(0, number - 1, _AT_ONCE):
        plain.play(run.model, seed, range(first, min(first + _AT_ONCE, number - 1)))
    result = _traced(run, seed, number)
    doubt = "any earlier sessions were played first, and this matches the run only if it began the same way"
    return replace(result, notes=[*result.notes, obstacle.note(doubt)])


def _obstacle(run: Run, seed: int, number: int, outside_state: OutsideState) -> Unexplorable | None:
    """Return what keeps a user's sessions from standing alone, as far as this one and the first few show."""
    if outside_state.obstacle and outside_state.obstacle.in_order:
        return outside_state.obstacle
    try:
        with Rehearsal(must_finish=True):
            tried = [*range(min(number - 1, _TRIED)), number - 1]
            for draws, own_seed in streams(seed, tried, run.model.chance):
                play_out(run.model.session(draws, own_seed), run.model.limits.at_most(MOST_ROUNDS))
                outside_state.check()
        outside_state.check_all()
    except Unexplorable as obstacle:
        return obstacle
    finally:
        outside_state.restore()
    return None


def _traced(run: Run, seed: int, number: int) -> Trace:
    model, rounds = run.model, list[TracedRound]()
    session = model.session(*next(streams(seed, [number - 1], model.chance)))
    last_round = _last_card if isinstance(session, CardSession) else last_spin
    limits, rolled_out = model.limits.at_most(MOST_ROUNDS), watch_roll_out(session)
    record = play_out(session, limits, lambda: rounds.append(last_round(session)))
    cut = record.ending == Ending.TIME and record.rounds == limits.rounds < model.limits.rounds
    notes = [
        Note(
            "trace-cut",
            "A trace stops after {most_rounds:,} {steps}; the session would go on.",
            steps=plural(run.game.words.round),
            most_rounds=MOST_ROUNDS,
        )
    ] * cut
    if run.setup.beat == COMPUTER and isinstance(session, CardSession):
        text = "The computer scored {score_to_beat:,}."
        notes.append(Note("score-to-beat", text, score_to_beat=session.turn.score_to_beat))
    end = SessionEnd(
        None if cut else Ending(record.ending).label, record.rounds, to_number(record.final), number
    )
    notes = run.notes(never_bets=not record.wagered) + notes
    return Trace(
        setup=run.described(seed=seed), trace=rounds, session=end, rolled_out=rolled_out, notes=notes
    )


def last_spin(session: Playable, number: int | None = None) -> SpinRound:
    """Return the round that a session at a table has just played. `number` is the session's, if any."""
    assert isinstance(session, Session)
    held, spin = session.seat.held, session.spin
    row = SpinRound(
        session=number,
        round=session.seat.played,
        bets=_stakes(session.placed),
        pocket=spin.pocket,
        colour=colour(spin.pocket) if session.table.layout.wheel else None,
        net=to_number(spin.net_ticks),
        bankroll=to_number(session.seat.ticks),
        asked=_stakes(session.asked) if list(session.asked) != list(session.placed) else None,
        restarted=bool(session.adjustment and session.adjustment.restarted),
        held=to_number(sum(ticks for _, ticks in held)) if held else None,
    )
    if isinstance(session, CrapsSession):
        row = with_dice(row, session)
    return _with_log(row, session.player, log) if isinstance(log := session.seat.log, RoundLog) else row


def _with_log(row: SpinRound, player: Player, log: RoundLog) -> SpinRound:
    """Add what a system file's player did: its stage, its picks, the rules that fired and its counters."""
    assert isinstance(player, FilePlayer)
    system = player.book.system
    row = replace(row, stage=log.stage or None, waiting=log.waiting)
    if log.picks:
        chosen = ([outcome.name.lower() for outcome, _ in positions.chips] for positions in log.picks)
        picks = {pick.name: bets for pick, bets in zip(system.picks, chosen, strict=True)}
        row = replace(row, picks=picks, bets=_by_pick(row.bets, picks, player, log.stage))
    if not (system.counters or system.all_rules()):
        return row
    values = player.counters() | {"stake": log.stake or player.stake}
    if isinstance(system.progression, StakeList) and len(system.progression.stakes) > 1:
        values["step"] = player.step
    return replace(
        row,
        rules=[FiredRule(rule.place, rule.text) for rule in log.fired],
        started_again=log.started_again,
        counters={name: round(value, 9) if value % 1 else int(value) for name, value in values.items()},
    )


def _by_pick(
    bets: Sequence[Stake], picks: Mapping[str, Sequence[str]], player: FilePlayer, stage: str
) -> list[Stake]:
    """Return the bets with the pick behind each. Chips on one position are placed in the file's order."""
    owners: dict[str, list[str | None]] = {}
    for chip in next((own.chips for own in player.book.system.stages if own.name == stage), ()):
        if chip.bet in picks:
            for position in picks[chip.bet]:
                owners.setdefault(position, []).append(chip.bet)
        else:
            with suppress(InputError):  # a bet that follows the last number
                for outcome, _ in chips_of(player.table.layout, chip.bet or player.setup.on):
                    owners.setdefault(outcome.name.lower(), []).append(None)
    return [replace(bet, pick=(owners.get(bet.on) or [None]).pop(0)) for bet in bets]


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
