"""All that a page may send. Any other key is refused, so no request can name a path, code or a resource."""

import re
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, BeforeValidator, ConfigDict, Field

from wagerlab.betting.catalog import System, bets_of, built_ins, find
from wagerlab.betting.files import PlayerMaker
from wagerlab.core.errors import InputError, WagerlabError
from wagerlab.core.setup import OPTIONS, ROULETTE
from wagerlab.core.toml.plain import Data
from wagerlab.games.dice import DiceGame
from wagerlab.games.game import GameEntry
from wagerlab.games.registry import find_game, read_setup
from wagerlab.questions.run import Run
from wagerlab.workbench.amounts import number_in, with_numbers
from wagerlab.workbench.drafts import Draft
from wagerlab.workbench.mistakes import MENUS, FormErrors, option_errors
from wagerlab.workbench.pay_tables import PayTableDraft
from wagerlab.workbench.sentences import Sentences

MOST_UPLOAD = 10_000_000
SESSION_OPTIONS = tuple(name for name in OPTIONS if name not in ("game", "house"))

Text = Annotated[str, Field(max_length=300)]


class Body(BaseModel):
    """The JSON of a request."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class WithOptions(Body):
    """A request with the options of a session or a table, as they were typed."""

    options: dict[Text, Text] = Field(default_factory=dict)

    def keywords(self, allowed: tuple[str, ...] = SESSION_OPTIONS) -> Data:
        """Return the options that are not blank, as keywords of the public functions."""
        for name in self.options:
            if name not in allowed:
                raise InputError("There is no option '{name}' here.", code="unknown-option", name=name)
        return {name: value.strip() for name, value in self.options.items() if value.strip()}


class WithGame(WithOptions):
    """A request about a `game`: a built-in one's name or the draft of a pay table. Without it, roulette.

    A house rule is an option that begins with the game's name, such as `blackjack.decks`.
    """

    game: Text | PayTableDraft | None = None

    def house(self) -> dict[str, str]:
        """Return the house rules that are not blank, by their names."""
        typed = {key.partition("."): value for key, value in self.options.items() if value.strip()}
        return {rule: value for (game, _, rule), value in typed.items() if game == self.game}

    def keywords(self, allowed: tuple[str, ...] = SESSION_OPTIONS) -> Data:
        """Return the options that are not blank, but for the house rules, which `found_game` has."""
        house = [key for key in self.options if key.partition(".")[0] == self.game]
        return {key: value for key, value in super().keywords((*allowed, *house)).items() if key not in house}

    @cached_property
    def found_game(self) -> GameEntry:
        """The game, under its house rules."""
        if isinstance(self.game, str) and self.game not in MENUS["game"]:
            raise InputError(
                "There is no built-in game '{name}'.", "game", code="unknown-game", name=self.game
            )
        stated = self.game.to_data() if isinstance(self.game, PayTableDraft) else self.game
        return find_game(stated, self.house())

    def round_word(self) -> str:
        """Return what the game calls a round. One with a mistake in it has no word of its own."""
        with suppress(WagerlabError):
            return self.found_game.words.round if self.game else "spin"
        return "round"

    def session(self) -> Data:
        """Return the options and the game, as keywords of the public functions."""
        return self.keywords() | ({"game": self.found_game} if self.game else {})


class Work(WithGame):
    """A system, as a built-in's name or a draft, and its options."""

    system: Annotated[Text | Draft, BeforeValidator(with_numbers)]

    def stated(self) -> str | Data:
        """Return the system as the public functions take it."""
        if isinstance(self.system, Draft):
            return {**self.system.to_data(), "name": self.system.title()}
        entry = built_ins().get(self.system)
        if entry is None or entry.game != ROULETTE:
            text = "There is no built-in roulette system '{name}'."
            raise InputError(text, "system", code="unknown-system", name=self.system)
        return entry.name

    @cached_property
    def found_system(self) -> System:
        """The system, which is read and checked here alone. Raises its mistakes along with the options'."""
        errors = option_errors(options := self.keywords())
        try:
            system = find(self.stated(), bets_of(self.found_game, options.get("wheel")))
        except InputError as error:
            errors.append(error)
        if errors:
            raise FormErrors(errors)
        return system

    def sentences(self) -> Sentences | None:
        """Return what words the system's parts, in this session's money. A built-in has none."""
        if not isinstance(maker := self.found_system.make, PlayerMaker):
            return None
        unit = read_setup(self.found_game, self.keywords()).unit
        return Sentences(
            maker.system, float(unit), self.round_word(), multiples=isinstance(self.found_game, DiceGame)
        )

    def spoken(self, text: str) -> str:
        """Return a message with the game's word for a spin. The user's own names stay as they are."""
        title = re.escape(self.system.title() if isinstance(self.system, Draft) else self.system)
        word = self.round_word()
        return re.sub(rf"(“.*?”|\B'.*?'|{title})|\bspin(?=s?\b)", lambda found: found[1] or word, text)

    def one_visit(self) -> Run:
        """Return the system under its set-up, for a single session."""
        return Run.of(self.found_system, None, self.session() | {"visits": None})


class NamedWheel(Body):
    """A wheel's name."""

    name: Text


class Chips(WithGame):
    """Bets and their units, to be shown on the felt, with any `counters` and `picks` that they may name."""

    bets: list[tuple[Text, Annotated[object, BeforeValidator(number_in)]]] = Field(max_length=1_000)
    counters: dict[Text, object] | None = None
    picks: dict[Text, object] | None = None


class Upload(Body):
    """A file's name, which is only shown, and its content."""

    name: Text
    content: Base64Bytes


class FileToOpen(Upload, WithGame):
    """A system file or a pay table, with the game that the page is on."""


class LinkToOpen(Body):
    """A link, or the part of one from its #."""

    link: str


class WorkToWatch(Work):
    """A system and a session so far. Each of its `spins` is a chosen result, or None for the seed's own."""

    seed: int = Field(ge=0, le=10**9)
    spins: list[Text | None] = Field(max_length=10_000)


class WorkToVary(Work):
    """A system and its options, with the `marker` in place of one number.

    That number is `now` something else. `values` are those to try for it, and if blank some are chosen.
    """

    marker: int
    now: Text
    values: Text = ""


class Reading(Body):
    """What to say about a file of spins where it does not speak for itself."""

    column: Text | None = None
    sheet: Text | None = None
    double_zero: Text | None = None
    wheel: Text | None = None
    newest_first: bool | None = None


class WorkOnSpins(Work):
    """A system and the spins to play it over."""

    file: Upload
    reading: Reading = Reading()


class FileToWrite(Work):
    """A system and, if it came from a file, that file's `text`, whose comments are to be kept."""

    text: str | None = None


class TypedText(Body):
    """What a field holds: one amount, a list of stakes, or a line of whole numbers."""

    text: Text
    kind: Literal["amount", "stakes", "line"] = "amount"
