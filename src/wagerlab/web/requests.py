"""All that a page may send. Any other key is refused, so no request can name a path, code or a resource."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from wagerlab.core.errors import InputError
from wagerlab.core.setup import OPTIONS, ROULETTE
from wagerlab.runs.catalog import built_ins
from wagerlab.web.drafts import Draft

MOST_UPLOAD = 10_000_000
TABLE_OPTIONS = ("wheel", "zero_rule", "bankroll", "table_min", "table_max", "table_limit")
_SESSION_OPTIONS = tuple(name for name in OPTIONS if name != "game")

Text = Annotated[str, Field(max_length=300)]


class _Ask(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class _WithOptions(_Ask):
    options: dict[Text, Text] = Field(default_factory=dict)

    def keywords(self, allowed: tuple[str, ...] = _SESSION_OPTIONS) -> dict[str, Any]:
        """Return the options that are not blank."""
        for name in self.options:
            if name not in allowed:
                raise InputError(f"There is no option '{name}' here. The options are {', '.join(allowed)}.")
        return {name: value.strip() for name, value in self.options.items() if value.strip()}


class Work(_WithOptions):
    """A system, as a built-in's name or a draft, and its options."""

    system: Text | Draft

    def stated(self) -> str | dict[str, Any]:
        """Return the system as the public functions take it."""
        if isinstance(self.system, Draft):
            return {**self.system.to_data(), "name": self.system.title()}
        entry = built_ins().get(self.system)
        if entry is None or entry.game != ROULETTE:
            raise InputError(f"There is no built-in roulette system '{self.system}'.", "system")
        return entry.name


class Chips(_WithOptions):
    """Bets and their units, to be shown on the felt."""

    bets: list[tuple[Text, Any]] = Field(max_length=1_000)


class Upload(_Ask):
    """A file's name, which is only shown, and its content."""

    name: Text
    content: Base64Bytes


class Reading(_Ask):
    """What to say about a file of spins where it does not speak for itself."""

    column: Text | None = None
    sheet: Text | None = None
    double_zero: Text | None = None
    wheel: Text | None = None
    newest_first: bool | None = None


class Replay(Work):
    """A system and the spins to play it over."""

    file: Upload
    reading: Reading = Reading()


class Seating(_WithOptions):
    """A new visit to the roulette table."""

    seed: Text | None = None


class TableMove(_Ask):
    """One thing done at the table. `bets` goes with `place`."""

    do: Literal["place", "repeat", "double", "undo", "clear", "spin"]
    bets: str = ""


class Deal(_Ask):
    """A new match of Higher or Lower."""

    cards: Text
    seed: Text | None = None


class CardMove(_Ask):
    """A guess and a bet."""

    guess: Text
    bet: Text
