"""The games besides roulette: what the page offers of each, and the table that it draws."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace

import wagerlab
from wagerlab.betting.catalog import bets_of
from wagerlab.core.setup import HouseValue, Setup
from wagerlab.games.craps.layout import CrapsLayout
from wagerlab.games.dice import DiceGame
from wagerlab.games.files import BUILT_IN
from wagerlab.games.game import GameEntry
from wagerlab.games.house import HouseRule, as_rules, rule_key, typed
from wagerlab.games.registry import find_game
from wagerlab.roulette.layout import layout_for
from wagerlab.workbench import craps
from wagerlab.workbench.pay_tables import PayTableDraft

_MORE_CHOICES = {"craps-table.odds": (3, 5, 10, 20, 100)}
_OPENING = {"wager.odds": "1.91", "wager.chance": "50%"}  # for the rules that have no default


@dataclass(frozen=True)
class HouseControl:
    """The control of a house rule. It is a menu if it has `choices`, and else a box that takes `wanted`.

    `field` is its key among the page's options, and `opening` what it holds at first if it has no default.
    """

    field: str
    label: str
    default: str | None
    opening: str | None
    choices: list[tuple[str, str]]
    wanted: str


@dataclass(frozen=True)
class OfferedGame:
    """A game's word for a round, its `bets`, its house `rules`, and its `table` if boxes can hold that."""

    round: str
    bets: list[str]
    rules: list[HouseControl]
    table: PayTableDraft | None
    pace: float | None
    has_point: bool
    any_multiple: bool
    may_favour: bool  # the player, by what the user says of it


def offered(name: str) -> OfferedGame:
    """Return what the page must know of a built-in game before it asks about it."""
    game = find_game(name)
    layout = bets_of(game, None)
    return OfferedGame(
        round=game.words.round,
        bets=[bet.name for bet in layout.covers if bet.key in layout.keys],
        rules=[_control(f"{name}.{rule.name}", rule) for rule in game.house_rules],
        table=PayTableDraft.of(tomllib.loads(BUILT_IN[name].read_text("utf-8")))
        if name in BUILT_IN
        else None,
        pace=game.pace,
        has_point=isinstance(layout, CrapsLayout),
        any_multiple=isinstance(game, DiceGame),
        may_favour=bool(game.words.premise),
    )


def _control(field: str, rule: HouseRule) -> HouseControl:
    def words(value: HouseValue) -> str:
        text = ("yes" if value else "no") if isinstance(value, bool) else rule.words(value)
        return text[0].upper() + text[1:]

    choices = [(typed(value), words(value)) for value in (*rule.choices, *_MORE_CHOICES.get(field, ()))]
    default = None if rule.default is None else typed(rule.default)
    return HouseControl(field, rule.label, default, _OPENING.get(field), choices, rule.wanted)


def house_options(name: str, house: object) -> dict[str, str]:
    """Return house rules, as a command or a link gives them, as the page's options."""
    given, values = as_rules(house), dict(find_game(name, house).house)
    return {f"{name}.{rule_key(rule)}": typed(values[rule]) for rule in given}


def table_of(game: GameEntry, setup: Setup) -> Mapping[str, object] | None:
    """Return the JSON of a game's results and bets under a set-up. A wheel has a route of its own."""
    if game.has_wheel:
        return None
    if isinstance(layout := layout_for(setup), CrapsLayout):
        return craps.table(layout) | {"setup": {"house_words": game.house_words(setup)}}
    return wagerlab.bets(game=replace(game, layout=layout)).to_dict()
