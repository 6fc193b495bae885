"""What the search for the least bankroll says to people."""

from collections.abc import Mapping
from typing import Any

from wagerlab.core.figures import Note
from wagerlab.report import words
from wagerlab.report.blocks import Block, Heading, Paragraph
from wagerlab.report.text.assumptions import assumption_blocks
from wagerlab.report.text.result import figure_blocks, in_words, method, verdict

Document = Mapping[str, Any]


def bankroll_blocks(document: Document) -> list[Block]:
    """Return the answer, what it rests on, and what a session is like at that bankroll."""
    start = words.money(document["setup"]["bankroll"])
    notes = [
        Paragraph(f"Note: {note['text']}", "note")
        for note in document["notes"]
        if note["code"] != "no-bankroll"  # which is the verdict
    ]
    return [
        Paragraph(_found(document) if document["bankroll"] else _none(document), "verdict"),
        *([Paragraph(basis)] if (basis := _basis(document)) else []),
        *notes,
        Heading(f"With {start}" + ("" if document["bankroll"] else ", the safest that was tried")),
        Paragraph(f"{verdict(document)} {method(document)}"),
        *assumption_blocks(document["setup"]),
        *figure_blocks(document),
    ]


def search_notes(document: Document) -> list[Note]:
    """Return what a reader must know about how far the search went."""
    search, found, notes = document["search"], document["bankroll"], []
    if not found:
        notes.append(Note("no-bankroll", _none(document)))
    if not search["complete"]:
        notes.append(Note("partial-search", _partial(document)))
    if search["estimated"]:
        text = (
            "This answer rests on simulation. A bankroll counts as enough only where the whole 95% "
            "interval for bust is within the risk, so a smaller one may do. More --sessions narrow that."
        )
        notes.append(Note("estimated-bankroll", text))
    elif search["complete"] and not search["certain"]:
        text = "For some bankroll that was passed over, the bounds on bust lie on both sides of the risk."
        notes.append(Note("close-call", f"{text} It may be enough."))
    if found and (worse := [t for t in search["tried"] if t["bankroll"] > found and _too_risky(t, search)]):
        text = f"More money is not always safer here: with {_tried(worse[0])}."
        notes.append(Note("more-is-not-safer", text))
    return notes


def _found(document: Document) -> str:
    search, unit = document["search"], document["setup"].get("unit", 1)
    units = "" if unit == 1 else f" ({words.count(round(document['bankroll'] / unit), 'unit')})"
    least = "the least bankroll" + ("" if search["certain"] else " found")
    bust = in_words(document, document["figures"]["bust"], words.chance)
    return (
        f"Bring {words.money(document['bankroll'])}{units}: {least} that keeps the chance of bust to "
        f"{_risk(search)}. With it the chance is {bust}."
    )


def _none(document: Document) -> str:
    search, goal = document["search"], document["setup"]["goal"]
    keeps = f"the chance of bust to {_risk(search)}"
    if search["never_leaves"]:
        return (
            f"No bankroll is enough to keep {keeps}. Nothing else ends these sessions, so bust is certain. "
            "Give a number of --rounds, a --goal or a --stop-loss."
        )
    top, unit = search["tried"][-1]["bankroll"], document["setup"].get("unit", 1)
    fixed_goal = goal and top < goal <= top + unit * 1.001 and top < 1e11
    which = f"below the goal of {words.money(goal)}" if fixed_goal else f"up to {words.money(top)}"
    which = which if search["ruled_out"] == top else f"that was tried, {which},"
    return f"No bankroll {which} is enough to keep {keeps}."


def _basis(document: Document) -> str:
    search, found = document["search"], document["bankroll"]
    below = [tried for tried in search["tried"] if found and tried["bankroll"] < found]
    text = f"With {_tried(below[-1])}. " if below else ""
    if search["never_leaves"] or (found and not below):
        return text
    if not search["not_monotone"]:
        return f"{text}This system's bets do not depend on its money, so less money is never safer."
    every = "every smaller bankroll was tried" if found else "every bankroll was tried"
    how = every if search["complete"] else f"{len(search['tried']):,} bankrolls were tried"
    return f"{text}More money need not be safer, because {search['not_monotone']}, so {how}."


def _partial(document: Document) -> str:
    search, found = document["search"], document["bankroll"]
    known = f"Every bankroll up to {words.money(search['ruled_out'])} is ruled out."
    if found:
        return f"The search ran out of time. {known} Another under {words.money(found)} may be enough too."
    last = [tried["bust"]["value"] for tried in search["tried"][-2:]]
    if search["stopped"]:
        return f"{known} Larger ones could not all be analysed: {search['stopped']}"
    level = f" The chance of bust had levelled off at about {words.chance(last[-1])}."
    return (
        f"{known} Larger ones were not all tried.{level if abs(last[0] - last[-1]) < 1e-3 * last[-1] else ''}"
    )


def _too_risky(tried: Document, search: Document) -> bool:
    return bool(tried["bust"]["low"] > search["risk"] * (1 + 1e-9))


def _tried(tried: Document) -> str:
    bust = tried["bust"]
    about = "at least " if tried.get("at_least") else "about " * (bust["high"] - bust["low"] > 1e-6)
    return f"{words.money(tried['bankroll'])} the chance of bust is {about}{words.chance(bust['value'], 3)}"


def _risk(search: Document) -> str:
    risk = search["risk"]
    return (
        "0%"
        if not risk
        else f"{100 * risk:.6g}% or less"
        if risk >= 1e-4
        else f"{words.chance(risk)} or less"
    )
