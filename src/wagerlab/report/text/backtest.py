"""What is said about a system's results on recorded spins."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from wagerlab.core.figures import Figure
from wagerlab.report import words
from wagerlab.report.blocks import Block, Grid, Heading, Paragraph
from wagerlab.report.spreadsheet import to_csv
from wagerlab.report.text.assumptions import assumption_blocks, note_blocks
from wagerlab.report.text.result import CHANCES, MEASURES, in_words
from wagerlab.report.text.spins import p_value, reading_blocks
from wagerlab.report.text.trace import rounds_grid

Document = Mapping[str, Any]

_NEVER = 1e-9
_METHODS = {
    "exact": "computed exactly",
    "bounded": "computed to within the ranges shown",
    "simulation": "simulated, with 95% intervals",
}


def backtest_blocks(document: Document) -> list[Block]:
    """Return the verdict, how the spins were read, the assumptions, the figures and any trace."""
    return [
        *_trace(document),
        Paragraph(_verdict(document), "verdict"),
        *note_blocks(document["notes"]),
        *reading_blocks(document["reading"], document["setup"].options.wheel),
        *assumption_blocks(document["setup"]),
        *_figures(document),
        *_unfinished(document),
    ]


def sessions_csv(document: Document) -> str:
    """Return a row for each session, with an unfinished one last."""
    last = [{**document["unfinished"], "ending": "unfinished"}] if document["unfinished"] else []
    rows, first = [], 1
    for number, session in enumerate([*document["sessions"], *last], 1):
        net = round(session["final"] - document["setup"].start, 3)
        rows.append((number, first, session["ending"], session["rounds"], session["final"], net))
        first += session["rounds"]
    return to_csv(("session", "first_spin", "ending", "rounds", "final", "net"), rows)


def _verdict(document: Document) -> str:
    net, sessions, chance = document["net"], document["sessions"], document["chance"]
    result = f"{'won' if net > 0 else 'lost'} {words.money(abs(net))}" if net else "broke even"
    spread = f"{words.count(len(sessions), 'session')}" + " and an unfinished one" * bool(
        document["unfinished"]
    )
    opening = f"On these spins {document['setup'].name} {result} in all"
    opening += f", over {spread}." if sessions else ", in one unfinished session."
    if not chance:
        return f"{opening} One record says nothing about the next."
    final = chance["figures"]["final"]
    change = None if final["value"] is None else final["value"] - document["setup"].start
    if change is not None and chance["method"] == "exact" and abs(change) >= 0.005:
        verb = "gains" if change > 0 else "loses"
        opening += f" On a fair wheel it {verb} {words.mean(abs(change))} a session on average."
    if any(row["remarkable"] for row in chance["figures"].values()):
        return (
            f"{opening} Some figures are further from chance than is usual. That happens by luck in up to 1 "
            "record in 20, and more often if you tried several systems on it. No system changes the odds: "
            "check the record with `wagerlab spins`."
        )
    luck = "The gain is luck: no" if net > 0 else "No"
    return f"{opening} {luck} figure is further from chance than is usual."


def _figures(document: Document) -> list[Block]:
    if not document["sessions"]:
        return []
    chance = document["chance"] or {"figures": {}}
    rows = []
    for name, seen in document["figures"].items():
        predicted = chance["figures"].get(name)
        negligible = name in CHANCES and not seen["value"] and not (predicted and predicted["value"] > _NEVER)
        if not negligible and (predicted or name not in ("peak", "drawdown")):
            label = CHANCES.get(name) or f"{MEASURES[name]}, mean"
            rows.append((label, _number(name, seen["value"]), _range(name, seen), *_by_chance(chance, name)))
    blocks: list[Block] = [
        Heading(f"{words.count(len(document['sessions']), 'finished session')}, beside chance"),
        Grid(("", "seen", "95% interval", "by chance", "remarkable?"), rows),
    ]
    if "method" in chance:
        text = (
            f"By chance is the same system on a fair wheel, {_METHODS[chance['method']]}. A difference is "
            "remarkable if p, which allows for looking at all these figures, is 0.05 or less."
        )
        blocks.append(Paragraph(text))
    return blocks


def _by_chance(chance: Document, name: str) -> tuple[str, str]:
    if not (predicted := chance["figures"].get(name)):
        return "unknown", "cannot tell"
    figure = Figure(predicted["value"], predicted["low"], predicted["high"])
    value = in_words(chance["method"], figure, words.chance if name in CHANCES else words.mean)
    if predicted["p"] is None:
        return value, "cannot tell"
    return value, f"yes (p {p_value(predicted['p'])})" if predicted["remarkable"] else "no"


def _number(name: str, value: float | None) -> str:
    if value is None:
        return "unknown"
    return words.chance(value, 1) if name in CHANCES else words.mean(value)


def _range(name: str, figure: Document) -> str:
    return " to ".join(dict.fromkeys(_number(name, figure[side]) for side in ("low", "high")))


def _unfinished(document: Document) -> list[Block]:
    if not (last := document["unfinished"]):
        return []
    text = (
        f"The spins ran out {words.count(last['rounds'], 'round')} into the last session, at a bankroll of "
        f"{words.money(last['final'])}. It counts in the total only."
    )
    return [Paragraph(text)]


def _trace(document: Document) -> Iterator[Block]:
    sessions = document["sessions"]
    for number, rounds in groupby(document.get("trace", ()), lambda row: row.session):
        ending = "unfinished"
        if number <= len(sessions):
            session = sessions[number - 1]
            ending = f"{session['ending'].replace('_', '-')}, leaving with {words.money(session['final'])}"
        yield Heading(f"Session {number:,}: {ending}")
        yield rounds_grid(list(rounds))
