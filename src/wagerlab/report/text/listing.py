"""The list of systems, for people."""

from wagerlab.games.registry import GAMES
from wagerlab.report.blocks import Block, Grid, Heading, Paragraph
from wagerlab.results.listing import ListedSystem, SystemList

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
