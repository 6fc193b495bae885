"""The lists of systems and of bets, for people."""

from collections.abc import Iterable, Mapping
from typing import Any

from wagerlab.core.setup import ROULETTE
from wagerlab.report import words
from wagerlab.report.blocks import Block, Grid, Heading, Paragraph

Entry = Mapping[str, Any]

_PROGRESSIONS = "Roulette progressions: for any bet (--on), or as a system file's progression"
_OWN_BETS = "Roulette systems that choose their own bets"
_CARDS = "Higher or Lower"


def systems(document: Entry) -> list[Block]:
    """Return the built-ins in groups, each with its rule and parameters."""
    groups: dict[str, list[Entry]] = {_PROGRESSIONS: [], _OWN_BETS: [], _CARDS: []}
    for system in document["systems"]:
        roulette = _PROGRESSIONS if system["progression"] else _OWN_BETS
        groups[roulette if system["game"] == ROULETTE else _CARDS].append(system)
    blocks: list[Block] = []
    for title, members in groups.items():
        if members:
            blocks += [Heading(title), Grid(("", ""), [(s["name"], _described(s)) for s in members], "ll")]
    closing = "Stakes are in units (--unit). To see what one does to your money: wagerlab analyze NAME"
    return [*blocks, Paragraph(closing)]


def _described(system: Entry) -> str:
    lines = [system["rule"] + "".join(f" Also named {alias}." for alias in system["aliases"])]
    for parameter in system["parameters"]:
        meaning = f" ({parameter['meaning']})" if parameter["meaning"] else ""
        lines.append(f"--set {parameter['name']}={_typed(parameter['default'])}{meaning}")
    return "\n".join(lines)


def _typed(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_typed, value))
    return "..." if value is None else str(value).lower()


def bets(document: Entry) -> list[Block]:
    """Return a row for each kind of bet, and one for each kind of call bet."""
    setup, pockets = document["setup"], len(document["pockets"])
    rule = "" if setup["zero_rule"] == "none" else f", {setup['zero_rule']}"
    kinds = sorted(_grouped(document["bets"], "kind"), key=lambda group: -group[0]["pays"])
    positions = [
        (group[0]["kind"], _example(group), str(len(group)), f"{group[0]['pays']} to 1", *_odds(group[0]))
        for group in kinds
    ]
    calls = [bet for bet in document["call_bets"] if bet["kind"] == "sector"]
    calls += [bet for bet in document["call_bets"] if bet["name"] in ("neighbours 17 2", "finale 7")]
    called = [
        (bet["name"], str(sum(chip["count"] for chip in bet["chips"])), str(len(bet["covers"])), *_odds(bet))
        for bet in calls
    ]
    return [
        Heading(f"Bets on the {setup['wheel']} wheel ({pockets} pockets{rule})"),
        Grid(("kind", "written", "positions", "pays", "chance", "house edge"), positions, "llrrrr"),
        Grid(("call bet", "chips", "numbers", "chance", "house edge"), called),
        Paragraph(
            "The house edge is the share of every stake that is lost on average, whatever the system. "
            "neighbours takes any number and how many on each side; finale takes any last digit."
        ),
    ]


def _grouped(entries: Iterable[Entry], key: str) -> list[list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry[key], []).append(entry)
    return list(groups.values())


def _example(group: list[Entry]) -> str:
    if group[0]["kind"] == "even money":
        return ", ".join(bet["name"] for bet in group)
    return str(next((bet for bet in group if "17" in bet["covers"]), group[0])["name"])


def _odds(bet: Entry) -> tuple[str, str]:
    return words.chance(bet["chance"]), words.chance(bet["edge"])
