"""The lists of systems and of bets, for people."""

from collections.abc import Iterable

from wagerlab.games.registry import GAMES
from wagerlab.report import words
from wagerlab.report.blocks import Block, Grid, Heading, Paragraph
from wagerlab.results.listing import BetList, ListedSystem, Odds, Position, SystemList

_PROGRESSIONS = "Roulette progressions: for any bet (--on), or as a system file's progression"
_OWN_BETS = "Roulette systems that choose their own bets"


def systems(listed: SystemList) -> list[Block]:
    """Return the built-ins in groups, each with its rule and parameters."""
    groups: dict[str, list[ListedSystem]] = {_PROGRESSIONS: [], _OWN_BETS: []}
    for system in listed.systems:
        game, by_kind = GAMES[system.game], _PROGRESSIONS if system.progression else _OWN_BETS
        groups.setdefault(by_kind if game.for_money else game.words.title, []).append(system)
    blocks: list[Block] = []
    for title, members in groups.items():
        if members:
            blocks += [Heading(title), Grid(("", ""), [(s.name, _described(s)) for s in members], "ll")]
    closing = "Stakes are in units (--unit). To see what one does to your money: wagerlab analyze NAME"
    return [*blocks, Paragraph(closing)]


def _described(system: ListedSystem) -> str:
    lines = [system.rule + "".join(f" Also named {alias}." for alias in system.aliases)]
    for parameter in system.parameters:
        meaning = f" ({parameter.meaning})" if parameter.meaning else ""
        lines.append(f"--set {parameter.name}={_typed(parameter.default)}{meaning}")
    return "\n".join(lines)


def _typed(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_typed, value))
    return "..." if value is None else str(value).lower()


def bets(listed: BetList) -> list[Block]:
    """Return a row for each kind of bet, and one for each kind of call bet."""
    setup, pockets = listed.setup, len(listed.pockets)
    rule = "" if setup.zero_rule == "none" else f", {setup.zero_rule}"
    kinds = sorted(_by_kind(listed.bets), key=lambda group: -group[0].pays)
    positions = [
        (group[0].kind, _example(group), str(len(group)), f"{group[0].pays} to 1", *_odds(group[0].odds))
        for group in kinds
    ]
    calls = [bet for bet in listed.call_bets if bet.kind == "sector"]
    calls += [bet for bet in listed.call_bets if bet.name in ("neighbours 17 2", "finale 7")]
    called = [
        (bet.name, str(sum(chip.count for chip in bet.chips)), str(len(bet.odds.covers)), *_odds(bet.odds))
        for bet in calls
    ]
    return [
        Heading(f"Bets on the {setup.wheel} wheel ({pockets} pockets{rule})"),
        Grid(("kind", "written", "positions", "pays", "chance", "house edge"), positions, "llrrrr"),
        Grid(("call bet", "chips", "numbers", "chance", "house edge"), called),
        Paragraph(
            "The house edge is the share of every stake that is lost on average, whatever the system. "
            "neighbours takes any number and how many on each side; finale takes any last digit."
        ),
    ]


def _by_kind(positions: Iterable[Position]) -> list[list[Position]]:
    groups: dict[str, list[Position]] = {}
    for position in positions:
        groups.setdefault(position.kind, []).append(position)
    return list(groups.values())


def _example(group: list[Position]) -> str:
    if group[0].kind == "even money":
        return ", ".join(bet.name for bet in group)
    return next((bet for bet in group if "17" in bet.odds.covers), group[0]).name


def _odds(odds: Odds) -> tuple[str, str]:
    return words.chance(odds.chance), words.chance(odds.edge)
