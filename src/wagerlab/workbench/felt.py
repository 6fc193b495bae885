"""What the page needs to draw a table: the choices, a wheel's positions, and what chips on them would net."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import cast

import wagerlab
from wagerlab.betting.catalog import built_ins, find
from wagerlab.betting.files.vocabulary import Vocabulary, name_key
from wagerlab.betting.progression import Progression
from wagerlab.betting.rules.following import TARGETS, chips_after, follows
from wagerlab.core.errors import WagerlabError
from wagerlab.core.money import show
from wagerlab.core.seat import Seat
from wagerlab.core.session import NO_LIMIT
from wagerlab.core.setup import ROULETTE, ROULETTE_PACE, Setup
from wagerlab.games.craps.layout import CrapsLayout
from wagerlab.games.registry import read_setup
from wagerlab.games.roulette import Roulette
from wagerlab.questions.options import Wheel
from wagerlab.roulette import Bet, Player, Table
from wagerlab.roulette.layout import layout_for, layout_of
from wagerlab.roulette.session import Session, SessionTable, positions
from wagerlab.roulette.wheel import ScriptedWheel
from wagerlab.workbench import craps
from wagerlab.workbench.drafts import Draft, spelt_out
from wagerlab.workbench.games import OfferedGame, offered, table_of
from wagerlab.workbench.mistakes import LABELS, MENUS, Mistake, mistakes_in
from wagerlab.workbench.requests import MOST_UPLOAD, Chips
from wagerlab.workbench.sentences import MONEY, OF_CRAPS, WORDS

_EACH_SIDE = range(1, 5)
_OPTIMAL = "The stakes with the best chance of the goal, which it needs. “Bet on” may be any, for every kind."


@dataclass(frozen=True)
class Catalog:
    """What the pages offer: systems, options, bets that follow the ball, the words of rules, and games."""

    systems: list[Mapping[str, object]]
    labels: Mapping[str, str]
    menus: Mapping[str, list[tuple[str, str]]]
    defaults: Mapping[str, object]
    following: Sequence[str]
    most_upload: int
    words: Mapping[str, Mapping[str, str]]
    money: Sequence[str]
    of_craps: Sequence[str]
    pace: float  # of roulette
    games: Mapping[str, OfferedGame]


@dataclass(frozen=True)
class Pile:
    """The amount on one position."""

    bet: str
    amount: str


@dataclass(frozen=True)
class Spread:
    """The chips on the felt, the whole stake, and what each result would net."""

    chips: list[Pile]
    stake: str
    nets: dict[str, str]


@dataclass(frozen=True)
class LaidBets(Spread):
    """A system's bets on the felt, at a stake of 1.

    `positions` has the position of each bet that has just one. `refused` has the places in the list of
    the bets that cannot be laid, and `errors` says why. `follows` tells whether any depends on the spins.
    A game without a wheel brings its `table`.
    """

    positions: list[str | None]
    follows: bool
    refused: list[int]
    errors: list[Mistake]
    table: Mapping[str, object] | None


@cache
def catalog() -> Catalog:
    """Return all that the pages offer to choose from."""
    systems = [system for system in wagerlab.systems().systems if system["game"] == ROULETTE]
    shown = [{**system, **_for_the_editor(system["name"], system["progression"])} for system in systems]
    games = {name: offered(name) for name in MENUS["game"]}
    menus = {name: list(menu.items()) for name, menu in MENUS.items()}
    return Catalog(
        list(shown),
        LABELS,
        menus,
        Setup().to_dict(),
        TARGETS,
        MOST_UPLOAD,
        WORDS,
        MONEY,
        OF_CRAPS,
        ROULETTE_PACE,
        games,
    )


def wheel(name: str) -> Mapping[str, object]:
    """Return the JSON of a wheel's pockets and bets, with the neighbour bets that the racetrack offers."""
    layout = layout_of(name)
    neighbours = {f"neighbours {p} {k}": layout.neighbours(p, k) for p in layout.pockets for k in _EACH_SIDE}
    return wagerlab.bets(wheel=cast(Wheel, name)).to_dict() | {"neighbours": neighbours}


def laid(chips: Chips) -> LaidBets:
    """Return a layout as it lies on the felt. A bad bet is left off, and leaves the others in sight.

    At the craps table every chip is shown, since few can be placed before the first roll.
    """
    options = {k: v for k, v in chips.keywords().items() if k in ("wheel", "zero_rule", "unit")}
    game, errors = chips.found_game, dict[int, list[Mistake]]()
    setup = game.fitted(Player, read_setup(game, options), (), f"{chips.bets} {chips.picks}")
    try:
        bets = _asked(chips.bets, chips, setup)
    except WagerlabError:
        bets = []
        for place, bet in enumerate(chips.bets):
            try:
                bets += _asked([bet], chips, setup)
            except WagerlabError as error:
                errors[place] = mistakes_in(error, Draft())
    good = {place: name for place, (name, _) in enumerate(chips.bets) if place not in errors}
    picks = {name_key(name) for name in chips.picks or ()}
    words = Vocabulary(picks=tuple(picks))
    varying = {name for name in good.values() if name_key(name) in picks or words.neighbours(name)}
    fixed = {at: name for at, name in good.items() if name not in varying and not follows(name)}
    return LaidBets(
        **vars(spread(bets, setup)),
        table=table_of(game, setup),
        positions=[_position(fixed[at], setup) if at in fixed else None for at in range(len(chips.bets))],
        follows=len(fixed) < len(good) or any(isinstance(chip, dict) for _, chip in chips.bets),
        refused=list(errors),
        errors=[mistake for mistakes in errors.values() for mistake in mistakes],
    )


def spread(bets: Sequence[Bet], setup: Setup, bankroll: int = NO_LIMIT, point: int | None = None) -> Spread:
    """Return bets as they lie on the felt. Craps bets have nets only under a `point`, which is 0 when off.

    The `bankroll`, in ticks, may keep a stake from being raised in full.
    """
    stakes, layout = positions(bets), layout_for(setup)
    down, nets = [Bet.of_ticks(ticks, outcome) for outcome, ticks in stakes.items()], dict[str, int]()
    if isinstance(layout, CrapsLayout):
        nets = {} if point is None else craps.nets(down, layout, point)
    elif down:
        seat = Seat(Setup(wheel=setup.wheel, zero_rule=setup.zero_rule, own_layout=setup.own_layout))
        each = ScriptedWheel(map(layout.bin_of.__getitem__, layout.pockets))
        session = Session(partial(_Placer, bets=down), each, seat)
        for pocket in layout.pockets:
            seat.ticks = bankroll
            session.play_round()
            nets[pocket] = session.spin.net_ticks
    piles = [Pile(outcome.name.lower(), show(ticks)) for outcome, ticks in stakes.items()]
    return Spread(piles, show(sum(stakes.values())), {result: signed(net) for result, net in nets.items()})


def signed(ticks: int) -> str:
    """Return a gain or a loss as +35, −1 or 0."""
    return ("+" if ticks > 0 else "−" if ticks else "") + show(abs(ticks))


class _Placer(Player):
    def __init__(self, table: Table, bets: Sequence[Bet]) -> None:
        super().__init__(table)
        self.bets = bets

    def place_bets(self) -> None:
        for bet in self.bets:
            self.table.place_bet(bet)


def _asked(bets: list[tuple[str, object]], chips: Chips, setup: Setup) -> list[Bet]:
    """Return the first bets that a system with this layout names, whether or not they can be made yet."""
    if not bets:
        return []
    if isinstance(layout := layout_for(setup), CrapsLayout):
        bets = [(name, chip.get("units", 1) if isinstance(chip, dict) else chip) for name, chip in bets]
    draft = Draft.model_validate({"bets": bets, "counters": chips.counters, "picks": chips.picks})
    model = cast(Roulette, chips.found_game).model_type()(find(draft.to_data(), layout), setup)
    session = model.session(iter(()), 0)
    session.seat.ticks = NO_LIMIT
    return SessionTable.bets_of(session.table, session.player)


def _position(name: str, setup: Setup) -> str | None:
    chips = chips_after(layout_for(setup), name, None)
    return chips[0][0].name.lower() if len(chips) == 1 else None


def _for_the_editor(name: str, takes_any_bets: bool) -> Mapping[str, object]:
    player = built_ins()[name].player
    fixed = issubclass(player, Progression) and not takes_any_bets
    return {
        "title": spelt_out(name),
        "bets": list(player(Table()).layout().items()) if fixed else [],
        "uses_on": find(name).uses_on,
        "any_game": takes_any_bets or name == "random",
        **({"rule": _OPTIMAL} if name == "optimal" else {}),
    }
