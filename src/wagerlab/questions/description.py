"""The system and the options that a result is about."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Self

from wagerlab.core.document import Json, Part, hidden, inline, optional
from wagerlab.core.money import to_number, to_ticks
from wagerlab.core.setup import OPTIONS, Setup
from wagerlab.games.game import GameEntry
from wagerlab.games.registry import saved_game


class Description(Part, kw_only=True):
    """A result's `setup`: what was played, with which `options`, and how it was worked out."""

    system: str  # as it was typed: a built-in's name or a path
    name: str
    set: Mapping[str, object]  # the system's parameters, defaults included
    uses_on: bool
    game: GameEntry = hidden()
    options: Setup = hidden()
    shown: Mapping[str, object] = inline()  # those options that the game has, as JSON values
    exact: bool | None = optional()
    sessions: int | None = optional()
    seed: int | None = None
    least_edge: float | None = optional()  # among the bets that the system may place, where there is a house
    edges: Mapping[str, float] | None = optional()  # of each of those bets, in a game with house rules
    system_kind: str | None = optional()  # built-in, file or python
    system_text: str | Mapping[str, object] | None = optional()  # its rule, its file or data, or its class
    game_text: str | Mapping[str, object] | None = optional()  # a game file's

    @classmethod
    def from_dict(cls, document: Json, **known: object) -> Self:
        """Return a saved description, with its game made from the text that it holds."""
        shown = {name: value for name, value in document.items() if name in OPTIONS}
        game = saved_game(shown, document.get("game_text"))
        options = game.setup({name: v for name, v in shown.items() if name != "game" and v is not None})
        return super().from_dict(document, game=game, options=options, shown=shown)

    @property
    def start(self) -> float:
        """The bankroll at the start, as the same kind of number as the figures."""
        return to_number(to_ticks(self.options.bankroll))

    @property
    def goal(self) -> float | None:
        """The goal, if there is one, as the same kind of number as the figures."""
        return None if self.options.goal is None else to_number(to_ticks(self.options.goal))

    @property
    def edge(self) -> float | Fraction | None:
        """The house edge of the best bet that the system may place, if there is one and it is known."""
        return self.game.best_edge(self.options) if self.least_edge is None else self.least_edge

    @property
    def fair(self) -> bool:
        """Whether no bet of the game wins or loses on average."""
        return self.game.is_fair(self.options)
