"""A set-up in plain words."""

from collections.abc import Mapping
from typing import Any

from wagerlab.core.setup import ROULETTE
from wagerlab.report.blocks import Block, Grid, Heading, Paragraph
from wagerlab.report.words import count, money

ENDINGS = {
    "goal": "Reach the goal",
    "bust": "Go bust",
    "stop_loss": "Hit the stop-loss",
    "time": "Play all the rounds",
    "quit": "The system leaves",
}
_OVER_MAX = {"cap": "is lowered to fit", "reset": "restarts the system", "stop": "ends the session"}
_WHEN_SHORT = {
    "stop": "ends the session as bust, with what is left",
    "all-in": "is made with all that is left",
    "reset": "restarts the system",
}


def assumption_blocks(setup: Mapping[str, Any]) -> list[Block]:
    """Return the assumptions behind a result."""
    return [Heading("Assumptions"), Grid(("", ""), assumptions(setup), "ll")]


def note_blocks(document: Mapping[str, Any]) -> list[Block]:
    """Return a document's notes."""
    return [Paragraph(f"Note: {note['text']}", "note") for note in document["notes"]]


def assumptions(setup: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Return every option in force as pairs of a topic and its words."""
    roulette = setup["game"] == ROULETTE
    settings = ", ".join(f"{key}={_setting(value)}" for key, value in setup["set"].items())
    system = setup["name"] + (f" ({settings})" if settings else "")
    rounds = setup["rounds"]
    stops = [
        "no limit on rounds"
        if rounds == "unlimited"
        else f"at most {count(rounds, 'round' if roulette else 'card')}",
        f"goal {money(setup['goal'])}" if setup["goal"] else "no goal",
        f"stop-loss {money(setup['stop_loss'])}" if setup["stop_loss"] else "no stop-loss",
    ]
    if not roulette:
        return [
            ("System", system),
            ("Game", f"Higher or Lower, from {money(setup['bankroll'])} points"),
            ("Stops", ", ".join(stops)),
        ]
    on = f" on {setup['on']}" if setup.get("uses_on", True) else ""
    limits = {
        "minimum": setup["table_min"],
        "maximum": setup["table_max"],
        "table limit": setup["table_limit"],
    }
    table = [
        f"{setup['wheel']} wheel",
        "no zero rule" if setup["zero_rule"] == "none" else setup["zero_rule"],
        *([f"{name} {money(limit)}" for name, limit in limits.items() if limit] or ["no limits"]),
    ]
    return [
        ("System", f"{system}{on}, unit {money(setup['unit'])}"),
        ("Session", f"bankroll {money(setup['bankroll'])}, {', '.join(stops)}"),
        ("Table", ", ".join(table)),
        ("Over the maximum", f"the bet {_OVER_MAX[setup['over_max']]} (--over-max {setup['over_max']})"),
        (
            "Short of money",
            f"the bet {_WHEN_SHORT[setup['when_short']]} (--when-short {setup['when_short']})",
        ),
    ]


def _setting(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_setting, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
