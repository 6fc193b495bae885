"""`systems` and `bets`: what there is to choose from."""

import re
from typing import Any

from wagerlab.answers.answer import DictAnswer
from wagerlab.betting.progression import goes_on_any_bet
from wagerlab.core.errors import InvalidBet
from wagerlab.core.registry import BuiltIn
from wagerlab.core.setup import Setup
from wagerlab.report.blocks import Block
from wagerlab.report.text import listing
from wagerlab.roulette.layout import Layout, colour, layout_of
from wagerlab.roulette.names import CALL_BETS, Chips, chips_of
from wagerlab.roulette.odds import chance, house_edge
from wagerlab.runs.catalog import built_ins, find
from wagerlab.runs.parameters import shown_setting


class Systems(DictAnswer):
    """The built-in systems, listed in `systems`."""

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each system, ready for `pandas.DataFrame`."""
        return list(self.to_dict()["systems"])

    def _blocks(self) -> list[Block]:
        return listing.systems(self._document)


class Bets(DictAnswer):
    """One wheel's `pockets` in clockwise order, its positions in `bets`, and its `call_bets`."""

    def rows(self) -> list[dict[str, Any]]:
        """Return a dict for each position, ready for `pandas.DataFrame`."""
        return list(self.to_dict()["bets"])

    def _blocks(self) -> list[Block]:
        return listing.bets(self._document)


def systems() -> Systems:
    """Return every built-in system with its rule and parameters.

    `progression` tells whether it can be put on any bet, with `on` or in a system file.
    """
    return Systems({"format": 1, "command": "systems", "systems": [_system(s) for s in built_ins().values()]})


def bets(*, wheel: str | None = None, zero_rule: str | None = None) -> Bets:
    """Return every bet on a wheel with its payout, its chance of winning and its house edge."""
    setup = Setup.of(wheel=wheel, zero_rule=zero_rule)
    layout = layout_of(setup.wheel)
    positions = [
        {"name": outcome.name.lower(), "kind": kind, "pays": outcome.odds}
        | _odds(layout, ((outcome, 1),), setup.zero_rule)
        for outcome, kind in layout.kinds.items()
    ]
    return Bets(
        {
            "format": 1,
            "command": "bets",
            "setup": {"wheel": setup.wheel, "zero_rule": setup.zero_rule},
            "pockets": [{"pocket": pocket, "colour": colour(pocket)} for pocket in layout.pockets],
            "bets": positions,
            "call_bets": _call_bets(layout),
        }
    )


def _system(entry: BuiltIn) -> dict[str, Any]:
    # A class's docstring explains a parameter in a line `name: meaning`, and a subclass inherits that.
    docs = "\n".join(base.__doc__ or "" for base in reversed(entry.player.__mro__))
    meanings = dict(re.findall(r"^ *(\w+): (.+)$", docs, re.MULTILINE))
    return {
        "name": entry.name,
        "aliases": list(entry.aliases),
        "game": entry.game,
        "rule": entry.rule,
        "progression": goes_on_any_bet(entry.player),
        "parameters": [
            {
                "name": name,
                "default": None if parameter.default is parameter.empty else shown_setting(parameter.default),
                "meaning": meanings.get(name, ""),
            }
            for name, parameter in find(entry.name).parameters().items()
        ],
    }


def _call_bets(layout: Layout) -> list[dict[str, Any]]:
    names = [(name, "sector") for name in CALL_BETS]
    names += [(f"neighbours {pocket} 2", "neighbours") for pocket in sorted(layout.pockets, key=_on_felt)]
    names += [(f"finale {digit}", "finale") for digit in range(10)]
    listed = []
    for name, kind in names:
        try:
            chips = chips_of(layout, name)
        except InvalidBet:  # a sector of another wheel
            continue
        placed = [{"bet": outcome.name.lower(), "count": count} for outcome, count in chips]
        listed.append({"name": name, "kind": kind, "chips": placed} | _odds(layout, chips))
    return listed


def _odds(layout: Layout, chips: Chips, zero_rule: str = "none") -> dict[str, Any]:
    return {
        "covers": sorted({pocket for outcome, _ in chips for pocket in layout.covers[outcome]}, key=_on_felt),
        "chance": float(chance(layout, chips)),
        "edge": float(house_edge(layout, chips, zero_rule)),
    }


def _on_felt(pocket: str) -> tuple[int, int]:
    return int(pocket), len(pocket)
