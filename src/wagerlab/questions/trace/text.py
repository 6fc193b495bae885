"""A session round by round, for people."""

from collections.abc import Sequence
from itertools import groupby

from wagerlab.core.money import TICKS
from wagerlab.core.session import Limits
from wagerlab.display.blocks import Block, Grid, Heading, Paragraph
from wagerlab.display.words import count, money, plural
from wagerlab.questions.analyze.endings import stop_name
from wagerlab.questions.assumptions import assumption_blocks, note_blocks
from wagerlab.questions.description import Description
from wagerlab.questions.trace.result import CardRound, SessionEnd, SpinRound, Stake, Trace, TracedRound

_AT_FIRST = {"stake": 1, "step": 1}


def trace_blocks(result: Trace) -> list[Block]:
    """Return the assumptions, the rounds and the ending of a traced session."""
    session, step = result.session, result.setup.game.words.round
    ending = how_it_ended(result.setup, session, result.trace)
    which = f"Session {session.number:,}" if (session.number or 1) > 1 else "One session"
    ended = f"After {count(session.rounds, step)} the session {ending}."
    return [
        *assumption_blocks(result.setup),
        Heading(f"{which} (seed {result.setup.seed})"),
        *([rounds_grid(result.trace, step)] if result.trace else []),
        *roll_out_blocks(result.rolled_out, step),
        Paragraph(f"{ended} It leaves with {money(session.final)}.", "verdict"),
        *note_blocks(result.notes),
    ]


def roll_out_blocks(rolls: Sequence[TracedRound], step: str) -> list[Block]:
    """Return the rolls that decided the bets left at a session's end, if there were any."""
    text = "Line and come bets that have a point cannot be left behind, so they are rolled out:"
    return [Paragraph(text), rounds_grid(rolls, step)] if rolls else []


def how_it_ended(setup: Description, session: SessionEnd, rounds: Sequence[TracedRound]) -> str:
    """Return why a session ended, to follow "The session"."""
    limits, held = Limits.of(setup.options), [setup.start, *(row.bankroll for row in rounds)]
    if session.ending == "bust":
        broke = round(session.final * TICKS) < limits.broke
        return "went bust" if broke else "ran short: it could not cover its next bet"
    if session.ending == "stop_loss":
        stop = limits.stop_at(round(max(held) * TICKS))
        early = limits.hard and round(held[-1] * TICKS) > stop
        return f"{'left before a bet that could pass' if early else 'hit'} {stop_name(setup)}"
    if session.ending == "quit":
        at_maximum = " or its next bet was over the maximum" * (setup.options.over_max == "stop")
        return f"ended because the system left{at_maximum}"
    if session.ending == "time" and session.rounds != setup.options.rounds and setup.options.shooters:
        return "ended with its last shooter's seven-out"
    played = f"played all its {plural(setup.game.words.round)}"
    return {"goal": "reached the goal", "time": played, None: "was still going"}[session.ending]


def rounds_grid(rounds: Sequence[TracedRound], step: str = "round") -> Grid:
    """Return the rounds of one session as a table. `step` is what the game calls a round."""
    cards = [
        (str(r.round), r.card, r.guess, money(r.bet), r.drawn, _net(r), money(r.bankroll))
        for r in rounds
        if isinstance(r, CardRound)
    ]
    if cards:
        return Grid(("Round", "Card", "Guess", "Bet", "Next", "Net", "Points"), cards, "rrlrrrr")
    played = [row for row in rounds if isinstance(row, SpinRound)]
    columns = [(step.capitalize(), "r", [str(row.round) for row in played])]
    if any(row.dice for row in played):
        columns.append(("Point", "r", [str(row.point or "off") for row in played]))
    came = (
        "Spin"
        if all(row.colour for row in played)
        else "Dice"
        if any(row.dice for row in played)
        else "Result"
    )
    columns += [
        (came, "l", list(map(_came, played))),
        ("Net", "r", list(map(_net, played))),
        ("Bankroll", "r", [money(row.bankroll) for row in played]),
        ("Bets", "l", list(map(_bets, played))),
    ]
    if any(row.counters is not None for row in played):
        columns.append(("Then", "l", list(map(what_followed, played, [None, *played]))))
    header, sides, cells = zip(*columns, strict=True)
    return Grid(header, list(zip(*cells, strict=True)), "".join(sides))


def what_followed(row: SpinRound, before: SpinRound | None) -> str:
    """Return the rules that fired in a round, and the counters that differ from the round before."""
    fired = [f"{rule.place} ({rule.condition or 'always'})" for rule in row.rules or ()]
    earlier = (before.counters if before and before.session == row.session else None) or _AT_FIRST
    changed = [
        f"{name} = {value:,}" for name, value in (row.counters or {}).items() if earlier.get(name) != value
    ]
    return ": ".join(
        filter(None, (", ".join(fired), ", ".join(["starts again"] * row.started_again + changed)))
    )


def _came(row: SpinRound) -> str:
    if row.dice:
        total = sum(row.dice)
        called = " point made" if total == row.point else " seven-out" if total == 7 and row.point else ""
        return (
            f"{total:>2}" + f" ({row.pocket})" * (len(row.dice) > 1) + called
        )  # a log may have only the total
    return f"{row.pocket:>2} {row.colour}" if row.colour else row.pocket


def _net(row: TracedRound) -> str:
    return ("+" if row.net > 0 else "") + money(row.net)


def _listed(bets: Sequence[Stake]) -> str:
    return ", ".join(f"{money(bet.amount)} on {bet.on}{' (off)' * bet.off}" for bet in bets) or "no bet"


def _bets(row: SpinRound) -> str:
    """Return a round's bets, naming the pick that a run of them stands for, and then any other picks."""
    picks, named = dict(row.picks or {}), []
    for (pick, amount), alike in groupby(row.bets, lambda bet: (bet.pick, bet.amount)):
        bets = list(alike)
        positions = [bet.on for bet in bets]
        named.append(f"{money(amount)} on {pick} [{', '.join(positions)}]" if pick else _listed(bets))
        if pick and list(picks.get(pick, ())) == positions:
            del picks[pick]
    remarks = [
        *(["waiting"] if row.waiting else [f"stage {row.stage}"] if row.stage else []),
        *(f"{name} [{', '.join(chosen) or 'nothing'}]" for name, chosen in picks.items()),
        *([f"asked for {_listed(row.asked)}"] if row.asked is not None else []),
        *(["started afresh"] if row.restarted else []),
        *([f"{money(row.held)} in prison"] if row.held else []),
    ]
    return (", ".join(named) or "no bet") + (f" ({'; '.join(remarks)})" if remarks else "")
