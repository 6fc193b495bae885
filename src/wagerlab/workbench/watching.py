"""One session, a round at a time. The page keeps only what came, so an edited system meets the same spins."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from wagerlab.betting.rules.player import FilePlayer
from wagerlab.core.errors import InputError, PlayerError
from wagerlab.core.money import show
from wagerlab.core.seat import Seat
from wagerlab.core.session import Record, play_out
from wagerlab.display.words import money
from wagerlab.engine.simulate.tally import Tally, as_columns
from wagerlab.engine.streams import streams
from wagerlab.games.craps.layout import CrapsLayout, Thrown
from wagerlab.questions.analyze.endings import ENDINGS, stop_name
from wagerlab.questions.run import Run
from wagerlab.questions.trace.result import SpinRound
from wagerlab.questions.trace.rolls import watch_roll_out
from wagerlab.questions.trace.trace import last_spin
from wagerlab.roulette.layout import layout_for
from wagerlab.roulette.outcome import Bin
from wagerlab.roulette.session import Session
from wagerlab.workbench import craps, felt
from wagerlab.workbench.cautions import listed
from wagerlab.workbench.games import table_of
from wagerlab.workbench.odds import Sender
from wagerlab.workbench.requests import WorkToWatch

_ROUNDS_SHOWN = 50
_ENDED = {
    "goal": "It has reached the goal.",
    "broke": "It has lost everything, so it is bust.",
    "nearly": "It is bust: it is left with less than one unit, or than the table's minimum.",
    "short": "It has run short: it cannot cover its next bet.",
    "at_stop": "It has hit {stop}.",
    "before_stop": "It leaves before a bet that could pass {stop}.",
    "time": "It has played all its {round}s.",
    "shooters": "Its last shooter has sevened out.",
    "quit": "The system leaves the table.",
}


@dataclass(frozen=True)
class PlayedRound:
    """A round in words: its `bets`, what came and what that netted, and what `followed` from it."""

    round: int
    bets: str
    pocket: str
    colour: str | None
    dice: Sequence[int] | None
    net: str
    bankroll: str
    followed: list[str]


@dataclass(frozen=True)
class NextRound:
    """The chips that are down for the next round, in words too, and the `stage` that they belong to.

    `remarks` say what each pick stands for, and which craps bets stay or are off. A `point` of 0 is off.
    """

    laid: felt.Spread
    bets: str
    stage: str | None
    remarks: list[str]
    point: int | None


@dataclass(frozen=True)
class RollOut:
    """The line and come `bets` that had a point at the end, the `rolls` that decide them, and their `net`."""

    bets: str
    rolls: list[Sequence[int]]
    net: str


@dataclass(frozen=True)
class Watched:
    """A session so far: its last `rounds`, and either the `next` one or why it has `ended`.

    A game without a wheel brings its `table`.
    """

    played: int
    bankroll: str
    counters: dict[str, str]
    rounds: list[PlayedRound]
    next: NextRound | None
    ended: str | None
    roll_out: RollOut | None
    table: Mapping[str, object] | None


class _Seen(NamedTuple):
    """A round as a trace has it, with its result, what it `released` from prison, and what it left."""

    row: SpinRound
    result: Bin
    released: int
    ticks: int


def watched(work: WorkToWatch, send: Sender) -> Watched:
    """Return the session after the page's spins. One more is played unseen, to learn its bets."""
    run, wanted = work.one_visit(), len(work.spins)
    draws, seed = next(streams(work.seed, range(1), run.model.chance))
    session = run.model.session(_with_choices(draws, work.spins, run), seed)
    assert isinstance(session, Session)
    limits, seat, player, seen = run.model.limits, session.seat, session.player, list[_Seen]()
    rolled_out = watch_roll_out(session)
    opening = player.counters() if isinstance(player, FilePlayer) else {}

    def note() -> None:
        send(None)
        seen.append(_Seen(last_spin(session), session.spin.bin, seat.released, seat.ticks))

    try:
        record = play_out(session, limits.at_most(wanted + 1), note)
    except PlayerError:
        if len(seen) < wanted or seat.played == wanted:
            raise
        note()  # the rule fails on a number that has not come yet
    played, ended, sentences = seen[:wanted], len(seen) <= wanted, _sentences(work)
    stages = player.book.system.stages if isinstance(player, FilePlayer) else ()
    paper = {stage.name for stage in stages if stage.paper}
    turns = [*zip(played, [*seen[1:], None], strict=False)][-_ROUNDS_SHOWN:]
    counters = played[-1].row.counters or {} if played else opening
    bankroll = played[-1].ticks if played else limits.start
    return Watched(
        played=len(played),
        bankroll=show(record.final if ended and rolled_out else bankroll),
        counters={name: f"{round(value, 6):,.15g}" for name, value in counters.items()},
        rounds=[_played(*turn, sentences, paper) for turn in turns],
        next=None if ended else _next(seen[-1], session, bankroll, paper),
        ended=_why_it_ended(record, run, seat) if ended else None,
        roll_out=_roll_out(rolled_out, record.final - bankroll) if ended and rolled_out else None,
        table=table_of(run.game, run.setup),
    )


def _roll_out(rolls: Sequence[SpinRound], net: int) -> RollOut:
    return RollOut(listed(rolls[0].bets), [roll.dice or () for roll in rolls], felt.signed(net))


def _why_it_ended(record: Record, run: Run, seat: Seat) -> str:
    tally = Tally(run.model.limits)
    tally.add(as_columns([record]))
    ending = next(filter(tally.events.get, ENDINGS), "at_stop")
    ending = "short" if ending == "broke" and not record.wagered else ending  # with less than a unit
    ending = "nearly" if ending == "broke" and record.final else ending
    ending = "shooters" if ending == "time" and seat.played < run.model.limits.rounds else ending
    return _ENDED[ending].format(stop=stop_name(run.described()), round=run.game.words.round)


def _with_choices(draws: Iterator[int], spins: list[str | None], run: Run) -> Iterator[int]:
    """Yield the seed's draws, with what the user chose in place of some."""
    layout = layout_for(run.setup)
    places = {winning.pocket: at for at, winning in enumerate(layout.bins)}
    places = craps.DRAWS if isinstance(layout, CrapsLayout) else places
    if lacking := [pocket for pocket in spins if pocket is not None and pocket not in places]:
        text = "“{result}” cannot come in this game. Go back, or start a new session."
        raise InputError(text, "watch", code="impossible-result", result=lacking[0])
    chosen = (draw if pocket is None else places[pocket] for pocket, draw in zip(spins, draws, strict=False))
    return chain(chosen, draws)


def _sentences(work: WorkToWatch) -> dict[str, str]:
    """Return each rule's sentence by its place in the file."""
    sentences = work.sentences()
    return {rule.place: sentences.rule(rule) for rule in sentences.system.all_rules()} if sentences else {}


def _played(seen: _Seen, after: _Seen | None, sentences: dict[str, str], paper: set[str]) -> PlayedRound:
    row, thrown = seen.row, seen.result if isinstance(seen.result, Thrown) else None
    followed = [] if thrown is None else craps.call(thrown)
    followed += [sentences[rule.place] for rule in row.rules or ()]
    followed += [f"Play moves to “{after.row.stage}”."] if after and after.row.stage != row.stage else []
    followed += [f"{money(row.held)} is in prison."] if row.held else []
    followed += [f"{show(seen.released)} comes back from prison."] if seen.released else []
    net = ("+" if row.net > 0 else "−" if row.net else "") + money(abs(row.net))
    pocket = row.pocket if thrown is None else craps.called(thrown.dice)
    return PlayedRound(
        row.round, _bets(row, paper), pocket, row.colour, row.dice, net, show(seen.ticks), followed
    )


def _next(seen: _Seen, session: Session, bankroll: int, paper: set[str]) -> NextRound:
    row = seen.row
    remarks = [f"“{name}” is {', '.join(bets) or 'empty'}." for name, bets in (row.picks or {}).items()]
    remarks += craps.standing(row.bets) if row.dice else ()
    laid = felt.spread(session.placed, session.seat.setup, bankroll, row.point)
    return NextRound(laid, _bets(row, paper), row.stage, remarks, row.point)


def _bets(row: SpinRound, paper: set[str]) -> str:
    if row.waiting:
        return "no bet, while it waits"
    if row.stage in paper:
        return "no bet, since this stage is only watched"
    empty = [f"“{name}”" for name, bets in (row.picks or {}).items() if not bets]
    why = f"{empty[0]} is empty" if empty else "no chip is due"
    bets = listed(row.bets) if row.bets else "no bet" if row.asked else f"no bet, since {why}"
    if row.restarted:
        return f"{bets}, starting afresh because its bet did not fit"
    return bets if row.asked is None else f"{bets}, though it asks for {listed(row.asked)}"
