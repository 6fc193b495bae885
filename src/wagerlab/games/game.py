"""What the rest of wagerlab needs to know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from wagerlab.core.errors import InputError
from wagerlab.core.messages import Note
from wagerlab.core.setup import House, Setup
from wagerlab.games.house import HouseRule

if TYPE_CHECKING:
    from wagerlab.engine.model import Model
    from wagerlab.roulette.layout import Layout


@dataclass(frozen=True, kw_only=True)
class Words:
    """What a game calls things."""

    title: str  # the game, within a sentence
    money: str  # what the player holds
    round: str
    draw: str  # what chance decides in a round
    fair: str = "This game"  # the subject of "... is fair", said where the house has no edge
    premise: str = ""  # on which alone its odds favour the player, if they rest on the user's word
    measures: Mapping[str, str] = field(default_factory=dict)  # labels that replace the usual ones

    @classmethod
    def by_the(cls, step: str, title: str) -> Self:
        """Return the words of a game for money whose round is called `step`, such as "hand"."""
        played = {"rounds": f"{step.title()}s played"}
        return cls(title=title, money="bankroll", round=step, draw=step, measures=played)


@dataclass(frozen=True, kw_only=True)
class GameEntry(ABC):
    """A game's entry in the registry. It is a value that can be pickled, so one can be made at run time."""

    name: str
    words: Words
    options: tuple[str, ...]  # the fields of Setup that mean something in this game
    defaults: Mapping[str, object] = field(default_factory=dict)  # where they are not Setup's own
    rounds_option: str = "rounds"  # another name that users may give to --rounds
    player: type  # the base class of its players
    player_methods: tuple[str, ...]  # what a subclass must write
    player_takes_table: bool  # as the first argument of its constructor
    for_money: bool  # played against a house, and not for points
    why_not_monotone: str | None = None  # a rule by which more money need not be safer, as a clause
    pace: float | None = None  # the usual rounds an hour
    can_be_typed: bool = True  # whether its name finds it again, which that of a mapping does not
    layout: "Layout | None" = None  # a game file's, or the one that its `house` gives
    house_rules: tuple[HouseRule, ...] = ()
    house: House = ()  # their values, unless a set-up gives others
    play: str = ""  # what an answer says of how it is played
    simplified: bool = False  # whether its chances rest on simplifications, which `play` then names

    @property
    def has_wheel(self) -> bool:
        """Whether it is played on a roulette wheel, standard or changed."""
        return "wheel" in self.options

    @property
    def has_one_bet(self) -> bool:
        """Whether a bet needs no name, as in blackjack."""
        return bool(self.house_rules and self.layout and len(self.layout.covers) == 1)

    def under(self, house: object) -> Self:
        """Return the game under house rules as users give them, or raise InputError."""
        return self

    def house_words(self, setup: Setup) -> list[str]:
        """Return each house rule in force in a few words, such as "6 decks"."""
        values = dict(setup.house)
        return [rule.words(values[rule.name]) for rule in self.house_rules]

    def setup(self, given: Mapping[str, object]) -> Setup:
        """Return the set-up for this game's options as users give them, or raise InputError."""
        hours, pace = (str(given.get(name)).strip().lower() != "none" for name in ("hours", "pace"))
        if hours and not pace:
            if not self.pace:
                text = "There is no usual pace for {game}. Give its rounds an hour, as in {option.pace:60}."
                raise InputError(text, "pace", code="no-pace", game=self.words.title)
            given = {**given, "pace": self.pace}
        return replace(Setup.of(**{**self.defaults, **given}), game=self.name)

    def fitted(
        self, system: Callable[..., Any], setup: Setup, users_code: Sequence[object], text: str
    ) -> Setup:
        """Return the set-up made ready for a system, which is stated in `text`."""
        return setup

    def shown(self, setup: Setup) -> dict[str, object]:
        """Return this game's options in a set-up, as JSON values."""
        return {name: value for name, value in setup.to_dict().items() if name in self.options}

    @abstractmethod
    def model(self, system: Callable[..., Any], setup: Setup, users_code: Sequence[object]) -> "Model":
        """Return a system under a set-up as the engine sees it, or raise InputError if it cannot start."""

    @abstractmethod
    def best_edge(self, setup: Setup) -> Fraction | None:
        """Return the share of its stake that the best bet loses on average, or None if there is no house."""

    def is_fair(self, setup: Setup) -> bool:
        """Tell whether every bet neither wins nor loses on average."""
        return False

    def system_edge(self, system: Callable[..., Any], setup: Setup, ours: bool) -> Fraction | None:
        """Return the best edge among the bets that a system may place. `ours` says it has no user's code."""
        return self.best_edge(setup)

    def edge_of(self, setup: Setup, bet: str) -> Fraction | None:
        """Return the house edge of a named bet, where a result should state it."""
        return None

    def cautions(self, setup: Setup, uses_on: bool) -> list[Note]:
        """Return what could mislead about this game under a set-up. `uses_on` says that the bet is `--on`."""
        return []

    def has_rare_wins(self, setup: Setup, uses_on: bool, rarer_than: float) -> bool:
        """Tell whether wins with a chance under `rarer_than` make up much of what a bet returns."""
        return False

    def equipment(self, setup: Setup) -> list[str]:
        """Return what is played on, in a few words each, such as "european wheel"."""
        return []
