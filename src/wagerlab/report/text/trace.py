"""A session round by round, for people."""

from collections.abc import Mapping, Sequence
from typing import Any

from wagerlab.report.blocks import Block, Grid, Heading, Paragraph
from wagerlab.report.text.assumptions import assumption_blocks, note_blocks
from wagerlab.report.words import count, money

Row = Mapping[str, Any]

_ENDED = {
    "goal": "reached the goal",
    "bust": "went bust: it could not cover another bet",
    "stop_loss": "hit the stop-loss",
    "time": "played all its rounds",
    "quit": "ended because the system left",
    None: "was still going",
}


def trace_blocks(document: Row) -> list[Block]:
    """Return the assumptions, the rounds and the ending of a traced session."""
    session = document["session"]
    ending = _ENDED[session["ending"]]
    if session["ending"] == "quit" and document["setup"]["over_max"] == "stop":
        ending += " or its next bet was over the maximum"
    ended = f"After {count(session['rounds'], 'round')} the session {ending}."
    return [
        *assumption_blocks(document["setup"]),
        Heading(f"One session (seed {document['setup']['seed']})"),
        *([rounds_grid(document["trace"])] if document["trace"] else []),
        Paragraph(f"{ended} It leaves with {money(session['final'])}.", "verdict"),
        *note_blocks(document),
    ]


def rounds_grid(rounds: Sequence[Row]) -> Grid:
    """Return rounds, as `last_round` gives them, as a table."""
    if rounds and "card" in rounds[0]:
        cards = [
            (
                str(r["round"]),
                r["card"],
                r["guess"],
                money(r["bet"]),
                r["drawn"],
                _net(r),
                money(r["bankroll"]),
            )
            for r in rounds
        ]
        return Grid(("Round", "Card", "Guess", "Bet", "Next", "Net", "Points"), cards, "rrlrrrr")
    spins = [
        (str(r["round"]), f"{r['pocket']:>2} {r['colour']}", _net(r), money(r["bankroll"]), _bets(r))
        for r in rounds
    ]
    return Grid(("Round", "Spin", "Net", "Bankroll", "Bets"), spins, "rlrrl")


def _net(row: Row) -> str:
    return ("+" if row["net"] > 0 else "") + money(row["net"])


def _listed(bets: Sequence[Row]) -> str:
    return ", ".join(f"{money(bet['amount'])} on {bet['on']}" for bet in bets) or "no bet"


def _bets(row: Row) -> str:
    remarks = [
        *([f"asked for {_listed(row['asked'])}"] if "asked" in row else []),
        *(["started afresh"] if row.get("restarted") else []),
        *([f"{money(row['held'])} in prison"] if "held" in row else []),
    ]
    return _listed(row["bets"]) + (f" ({'; '.join(remarks)})" if remarks else "")
