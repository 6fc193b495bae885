"""One session, a round at a time. The page keeps only what came, so an edited system meets the same spins."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from wagerlab.betting.rules.player import FilePlayer
from wagerlab.core.errors import InputError, PlayerError
from wagerlab.core.money import show
from wagerlab.core.session import Record, play_out
from wagerlab.display.words import money
from wagerlab.engine.simulate.tally import Tally, as_columns
from wagerlab.engine.streams import streams
from wagerlab.questions.analyze.endings import ENDINGS, stop_name
from wagerlab.questions.run import Run
from wagerlab.questions.trace.result import SpinRound
from wagerlab.questions.trace.trace import last_spin
from wagerlab.roulette.layout import layout_for
from wagerlab.roulette.session import Session
from wagerlab.workbench import felt
from wagerlab.workbench.cautions import listed
from wagerlab.workbench.odds import Sender
from wagerlab.workbench.requests import WorkToWatch

_ROUNDS_SHOWN = 50
_ENDED = {
    "goal": "It has reached the goal.",
    "broke": "It has lost everything, so it is bust.",
    "short": "It has run short: it cannot cover its next bet.",
    "at_stop": "It has hit {stop}.",
    "before_stop": "It leaves before a bet that could pass {stop}.",
    "time": "It has played all its rounds.",
    "quit": "The system leaves the table.",
}


@dataclass(frozen=True)
class PlayedRound:
    """A round in words: its `bets`, what came and what that netted, and what `followed` from it."""

    round: int
    bets: str
    pocket: str
    colour: str | None
    net: str
    bankroll: str
    followed: list[str]


@dataclass(frozen=True)
class NextRound:
    """The chips that are down for the next round, in words too, and the `stage` that they belong to."""

    laid: felt.Spread
    bets: str
    stage: str | None
    picks: list[str]


@dataclass(frozen=True)
class Watched:
    """A session so far: its last `rounds`, and either the `next` one or why it has `ended`."""

    played: int
    bankroll: str
    counters: dict[str, str]
    rounds: list[PlayedRound]
    next: NextRound | None
    ended: str | None


def watched(work: WorkToWatch, send: Sender) -> Watched:
    """Return the session after the page's spins. One more is played unseen, to learn its bets."""
    run, wanted = work.one_visit(), len(work.spins)
    draws, seed = next(streams(work.seed, range(1), run.model.chance))
    session = run.model.session(_with_choices(draws, work.spins, run), seed)
    assert isinstance(session, Session)
    limits, rows = run.model.limits, list[SpinRound]()
    player, released = session.player, list[int]()
    opening = player.counters() if isinstance(player, FilePlayer) else {}

    def note() -> None:
        send(None)
        rows.append(last_spin(session))
        released.append(session.spin.released_ticks)

    try:
        record = play_out(session, limits.at_most(wanted + 1), note)
    except PlayerError:
        if len(rows) < wanted or session.seat.played == wanted:
            raise
        rows.append(last_spin(session))  # the rule fails on a number that has not come yet
    played, ended = rows[:wanted], len(rows) <= wanted
    sentences = _sentences(work)
    paper = (
        {stage.name for stage in player.book.system.stages if stage.paper}
        if isinstance(player, FilePlayer)
        else set()
    )
    rounds = [
        _played(*turn, sentences, paper) for turn in zip(played, [*rows[1:], None], released, strict=False)
    ]
    counters = played[-1].counters or {} if played else opening
    return Watched(
        played=len(played),
        bankroll=rounds[-1].bankroll if rounds else show(limits.start),
        counters={name: f"{round(value, 6):,.15g}" for name, value in counters.items()},
        rounds=rounds[-_ROUNDS_SHOWN:],
        next=None if ended else _next(rows[-1], felt.spread(session.placed, run.setup), paper),
        ended=_why_it_ended(record, run) if ended else None,
    )


def _why_it_ended(record: Record, run: Run) -> str:
    tally = Tally(run.model.limits)
    tally.add(as_columns([record]))
    ending = next(filter(tally.events.get, ENDINGS), "at_stop")
    ending = "short" if ending == "broke" and not record.wagered else ending  # with less than a unit
    return _ENDED[ending].format(stop=stop_name(run.described()))


def _with_choices(draws: Iterator[int], spins: list[str | None], run: Run) -> Iterator[int]:
    """Yield the seed's draws, with what the user chose in place of some."""
    bins = layout_for(run.setup).bins
    places = {winning.pocket: at for at, winning in enumerate(bins)}
    if lacking := [pocket for pocket in spins if pocket is not None and pocket not in places]:
        text = "“{result}” cannot come in this game. Go back, or start a new session."
        raise InputError(text, "watch", code="impossible-result", result=lacking[0])
    chosen = (draw if pocket is None else places[pocket] for pocket, draw in zip(spins, draws, strict=False))
    return chain(chosen, draws)


def _sentences(work: WorkToWatch) -> dict[str, str]:
    """Return each rule's sentence by its place in the file."""
    sentences = work.sentences()
    return {rule.place: sentences.rule(rule) for rule in sentences.system.all_rules()} if sentences else {}


def _played(
    row: SpinRound, after: SpinRound | None, released: int, sentences: dict[str, str], paper: set[str]
) -> PlayedRound:
    followed = [sentences[rule.place] for rule in row.rules or ()]
    followed += [f"Play moves to “{after.stage}”."] if after and after.stage != row.stage else []
    followed += [f"{money(row.held)} is in prison."] if row.held else []
    followed += [f"{show(released)} comes back from prison."] if released else []
    net = ("+" if row.net > 0 else "−" if row.net else "") + money(abs(row.net))
    return PlayedRound(
        row.round, _bets(row, paper), row.pocket, row.colour, net, money(row.bankroll), followed
    )


def _next(row: SpinRound, laid: felt.Spread, paper: set[str]) -> NextRound:
    picks = [f"“{name}” is {', '.join(bets) or 'empty'}." for name, bets in (row.picks or {}).items()]
    return NextRound(laid, _bets(row, paper), row.stage, picks)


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
