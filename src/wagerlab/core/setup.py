"""The options of a session, checked once for every command."""

import re
from dataclasses import dataclass, field, fields
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any, NamedTuple, cast

from wagerlab.core.constant import Constant
from wagerlab.core.errors import InputError, did_you_mean
from wagerlab.core.messages import Option
from wagerlab.core.money import CENT, TICKS, in_satoshis, is_coins, to_money, to_number, to_ticks

ROULETTE, HIGHER_LOWER = "roulette", "higher-lower"
MOST_MONEY = 10**12
MOST_ROUNDS = 10_000_000
MOST_SESSIONS = 10**12
MOST_VISITS = 100_000
MOST_SCORE = 10**12
MOST_SHOOTERS = 100_000
ROULETTE_PACE = 38  # spins an hour
COMPUTER = "computer"  # as the value of --beat
SIDES = ("inside", "outside")  # of the layout: dozens, columns and even money are outside
SIDE_LIMITS = ("inside_min", "inside_max", "outside_min", "outside_max")
SHARES = ("goal", "stop_loss", "trailing_stop")  # the options that may be a percentage of the bankroll
_MONEY = ("unit", "bankroll", *SHARES, "table_min", "table_max", "table_limit", *SIDE_LIMITS)
CLOCK = ("hours", "pace")
OF_SOME_GAMES = ("house", "shooters")  # the options that neither roulette nor Higher or Lower has

HouseValue = str | int | bool
House = tuple[tuple[str, HouseValue], ...]  # each of a game's house rules, with its value

CHOICES = {
    "game": (ROULETTE, HIGHER_LOWER),  # a game stated as data is set up by its entry in the registry
    "wheel": ("european", "american", "triple-zero", "no-zero"),
    "zero_rule": ("none", "la-partage", "en-prison", "en-prison-lost"),
    "over_max": ("cap", "reset", "stop"),
    "when_short": ("stop", "all-in", "reset"),
}
_ALIASES = {"surrender": "la-partage", "higher-or-lower": HIGHER_LOWER, "allin": "all-in"}
SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_PERCENT = re.compile(r"\s*(?:%|％|per ?cent)$", re.IGNORECASE)
_OF_PEAK = re.compile(r"\s*of\s+(?:the\s+|my\s+)?(?:peak|high)\s*$", re.IGNORECASE)
_ELSEWHERE = {
    "trace": "For one session round by round, call wagerlab.trace(system, ...).",
    "report": "For a report, call save_report(path) on the result.",
    "json": "For the JSON document, call to_dict() on the result.",
    "csv": "For CSV, call to_csv() on a comparison, or wagerlab.simulate(..., csv=path) for each session.",
    "session": "To replay one, call wagerlab.trace(..., session=N). For how many to play, give sessions.",
    "cluster": "For a cluster, pass executor=client.get_executor().",
}


class Limit(NamedTuple):
    """A minimum or maximum on one position, and the option that it comes from."""

    option: str
    amount: Decimal | None

    @property
    def title(self) -> str:
        """Its name within a sentence, such as "outside minimum"."""
        return self.option.replace("_", " ") + "imum"


@dataclass(frozen=True, slots=True)
class Setup(Constant):
    """The options in force. Amounts are Decimals; None means no such limit, for `rounds` too."""

    game: str = ROULETTE
    wheel: str = "european"
    zero_rule: str = "none"
    on: str = "black"
    unit: Decimal = Decimal(1)
    bankroll: Decimal = Decimal(100)
    rounds: int | None = 250
    goal: Decimal | None = None
    stop_loss: Decimal | None = None
    table_min: Decimal | None = None
    table_max: Decimal | None = None
    table_limit: Decimal | None = None
    over_max: str = "cap"
    when_short: str = "stop"
    visits: int | None = None  # how many sessions to add up
    beat: int | str | None = None  # in Higher or Lower: a score, or COMPUTER
    trailing_stop: Decimal | None = None  # how far the bankroll may fall from its peak
    hard_stop: bool = False  # whether to leave rather than make a bet that could pass a stop
    inside_min: Decimal | None = None
    inside_max: Decimal | None = None
    outside_min: Decimal | None = None
    outside_max: Decimal | None = None
    hours: float | None = None  # which give the rounds
    pace: float | None = None  # rounds an hour
    house: House = ()  # which the game's entry reads
    shooters: int | None = None  # at the craps table, the seven-outs that end a session
    trailing_share: Fraction | None = None  # of the peak, where `trailing_stop` is only the fall at the start
    own_layout: Constant | None = field(default=None, repr=False)  # a game file's; it is not an option

    @classmethod
    def of(cls, **options: object) -> "Setup":
        """Return the set-up for options as users give them; None leaves an option at its default.

        The defaults are roulette's. `games.registry.read_setup` applies those of any game, and its own rules.
        """
        given = {name: value for name, value in options.items() if value is not None}
        values: dict[str, Any] = {}
        _refuse_coins(given)
        for name, value in given.items():
            if name in _ELSEWHERE:
                raise InputError(_ELSEWHERE[name], name, code="not-a-keyword")
            if name not in OPTIONS:
                text = "There is no option '{name}'.{hint}"
                raise InputError(
                    text, name, code="unknown-option", name=name, hint=did_you_mean(name, OPTIONS)
                )
            if name not in SHARES:
                values[name] = _read(name, value)
        if _OF_PEAK.search(trail := str(given.get("trailing_stop"))):
            given["trailing_stop"] = _OF_PEAK.sub("", trail)
            values["trailing_share"] = _share_of_peak(given["trailing_stop"])
        for name in given.keys() & SHARES:
            values[name] = amount_or_share(name, given[name], values.get("bankroll", cls().bankroll))
        if hours := values.get("hours"):
            values["pace"] = values.get("pace") or ROULETTE_PACE
            rounds = _rounds_in(hours, values["pace"])
            if values.setdefault("rounds", rounds) != rounds:
                text = "{option.hours} and {option.rounds} both say how long to play. Give only one."
                raise InputError(text, "hours", code="hours-and-rounds")
        if values.get("shooters"):
            values.setdefault("rounds", None)
        setup = cls(**values)
        setup._check()
        return setup

    @property
    def has_length(self) -> bool:
        """Whether a number of rounds or of shooters ends a session."""
        return bool(self.rounds or self.shooters)

    def _check(self) -> None:
        if self.goal is not None and self.goal <= self.bankroll:
            raise InputError(
                "The goal of {goal} is not above the bankroll of {bankroll}. To leave when {goal} "
                "ahead, write {option.goal:+{goal}}.",
                "goal",
                code="goal-too-low",
                goal=self.goal,
                bankroll=self.bankroll,
            )
        if self.hard_stop and not self.nearest_stop:
            raise InputError(
                "{option.hard_stop} needs a stop to keep to. Add {option.stop_loss} or "
                "{option.trailing_stop}.",
                "hard_stop",
                code="no-stop",
            )
        for side in SIDES:
            minimum, least = self.limit(side, "min")
            for name, most in (self.limit(side, "max"), ("table_limit", self.table_limit)):
                if most and least and most < least:
                    raise InputError(
                        "{option} {most} is below {minimum} {least}.",
                        name,
                        code="maximum-under-minimum",
                        most=most,
                        minimum=Option(minimum),
                        least=least,
                    )

    @property
    def nearest_stop(self) -> Decimal | None:
        """The loss from the start at which a stop ends the session, if there is a stop."""
        return min(filter(None, (self.stop_loss, self.trailing_stop)), default=None)

    @property
    def trailing_percent(self) -> str:
        """The share of the peak that the bankroll may fall by, such as "50%"."""
        top, bottom = (100 * (self.trailing_share or Fraction(0))).as_integer_ratio()
        return f"{Decimal(top) / bottom:f}%"

    def limit(self, side: str, end: str) -> Limit:
        """Return the "min" or "max" on an "inside" or "outside" position: its own, or else the table's."""
        option = f"{side}_{end}" if getattr(self, f"{side}_{end}") else f"table_{end}"
        return Limit(option, getattr(self, option))

    @classmethod
    def from_dict(cls, document: dict[str, Any]) -> "Setup":
        """Return the set-up that `to_dict` gave a document."""
        return cls.of(**document)

    def to_dict(self) -> dict[str, Any]:
        """Return the options as JSON values. Some are left out unless they are in force."""
        names = [name for name in OPTIONS if name not in (*CLOCK, *OF_SOME_GAMES) or getattr(self, name)]
        values = {name: dict(self.house) if name == "house" else getattr(self, name) for name in names}
        values["rounds"] = self.rounds or "unlimited"
        if self.trailing_share:
            values["trailing_stop"] = f"{self.trailing_percent} of peak"
        return {k: to_number(to_ticks(v)) if isinstance(v, Decimal) else v for k, v in values.items()}


OPTIONS = tuple(
    option.name for option in fields(Setup) if option.name not in ("own_layout", "trailing_share")
)


def choice(name: str, value: object, choices: tuple[str, ...] | None = None) -> str:
    """Return the choice that `value` spells for option `name`, in any case."""
    choices = choices or CHOICES[name]
    word = "-".join(str(value).lower().replace("_", " ").split())
    word = _ALIASES.get(word, word)
    if word not in choices:
        is_file = name == "wheel" and word.endswith(".toml")
        raise InputError(
            "{option} is one of {choices}, not '{value}'.{hint}",
            name,
            code="unknown-choice",
            cure=["To play on the wheel in a file, name it with {option.game}."] * is_file,
            choices=", ".join(choices),
            value=value,
            hint=did_you_mean(word, choices),
        )
    return word


def whole(name: str, value: object, least: int, most: int) -> int:
    """Return option `name` as a whole number in a range, given as a number or as typed (1,000 or 1e6)."""
    try:
        number, rest = (int(value), 0) if isinstance(value, Integral) else divmod(to_ticks(value), TICKS)
    except InputError:
        number, rest = 0, 1
    if rest or isinstance(value, bool) or not least <= number <= most:
        text = "{option} takes a whole number from {least:,} to {most:,}, not {value}."
        raise InputError(text, name, code="not-whole", least=least, most=most, value=value)
    return number


def seed_of(value: object) -> int:
    """Return a seed as a whole number."""
    return whole("seed", value, -(2**63), 2**64 - 1)


def score_to_beat(value: object) -> int | str:
    """Return the value of --beat: a score, or COMPUTER."""
    if str(value).strip().lower() == COMPUTER:
        return COMPUTER
    try:
        return whole("beat", value, 0, MOST_SCORE)
    except InputError:
        wanted = f"{COMPUTER} or a whole number from 0 to {MOST_SCORE:,}"
        text = "{option.beat} takes {wanted}, not {value}."
        raise InputError(text, "beat", code="bad-score", wanted=wanted, value=value) from None


def amount(name: str, value: object) -> Decimal:
    """Return option `name` as a positive amount of money."""
    try:
        ticks = to_ticks(value)
    except InputError as error:
        raise InputError("{option}: {cause}", name, code="not-money", cause=error) from None
    if not 0 < ticks <= MOST_MONEY * TICKS:
        text = "{option} must be above 0 and at most {most_money:,}, not {value}."
        raise InputError(text, name, code="amount-out-of-range", most_money=MOST_MONEY, value=value)
    return to_money(ticks)


def is_share(value: object) -> bool:
    """Tell whether an option's value is a percentage, such as "20%"."""
    return isinstance(value, str) and bool(_PERCENT.search(value.strip()))


def is_relative(goal: object) -> bool:
    """Tell whether a goal is counted from the starting bankroll, as "+200" is."""
    return isinstance(goal, str) and goal.strip().startswith("+")


def share_of(name: str, value: object) -> Fraction:
    """Return option `name`, given as a percentage, as a fraction above 0."""
    number = _PERCENT.sub("", str(value).strip()).removeprefix("+").strip()
    if re.fullmatch(r"\d{1,9}([.,]\d{1,2})?|\d{0,9}\.\d{1,12}", number) and (
        share := Fraction(number.replace(",", ".")) / 100
    ):
        return share
    text = "{option} takes a percentage above 0, such as 20%, not {value}."
    raise InputError(text, name, code="bad-percentage", value=str(value)[:40])


def amount_or_share(name: str, value: object, bankroll: Decimal) -> Decimal | None:
    """Return the goal or a stop as an amount. A percentage is of the bankroll, rounded down to the cent."""
    if str(value).strip().lower() == "none":
        return None
    base = bankroll if name == "goal" and is_relative(value) else 0
    if not is_share(value):
        return base + amount(name, value)
    share, typed = share_of(name, value), str(value).strip()
    if name == "goal" and not base and share <= 1:
        text = "{typed} is not above the bankroll. To leave when {typed} ahead, write {option.goal:+{typed}}."
        raise InputError(text, name, code="goal-too-low", typed=typed)
    if not (ticks := to_ticks(bankroll) * share // CENT * CENT):
        text = "{option} {typed} of a bankroll of {bankroll} is less than a cent."
        raise InputError(text, name, code="under-a-cent", typed=typed, bankroll=bankroll)
    return base + amount(name, to_money(ticks))


def _refuse_coins(given: dict[str, object]) -> None:
    """Refuse amounts in fractions of a bitcoin, and give all of them in satoshis."""
    amounts = {name: given[name] for name in _MONEY if name in given}
    satoshis = {name: in_satoshis(value) for name, value in amounts.items()}
    for name in (name for name, value in amounts.items() if is_coins(value)):
        text = "Money has two decimals, so {option:{value}} is too fine. Count in whole satoshis: {same}"
        same = Same(tuple((key, whole) for key, whole in satoshis.items() if whole))
        raise InputError(text, name, code="satoshis", value=f"{Decimal(str(given[name])):f}", same=same)


class Same(NamedTuple):
    """Options with the `amounts` to give them instead, which a front end spells."""

    amounts: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        return " ".join(format(Option(name), amount) for name, amount in self.amounts)


def _share_of_peak(typed: object) -> Fraction:
    if not is_share(typed) or (share := share_of("trailing_stop", typed)) >= 1:
        text = "{option} takes a share of the peak under 100%, such as 50% of peak, not {value}."
        raise InputError(text, "trailing_stop", code="bad-percentage", value=str(typed)[:40])
    return share


def _rounds_in(hours: float, pace: float) -> int:
    rounds = int(Decimal(str(hours)) * Decimal(str(pace)) + Decimal("0.5"))
    if not 1 <= rounds <= MOST_ROUNDS:
        text = "{option:{hours}} at {pace} an hour is {rounds:,} rounds. A session has from 1 to {most:,}."
        values: dict[str, Any] = {"hours": hours, "pace": pace, "rounds": rounds, "most": MOST_ROUNDS}
        raise InputError(text, "hours", code="hours-out-of-range", **values)
    return rounds


def _positive(name: str, value: object) -> float:
    if not re.fullmatch(r"\d{1,9}\.?\d*|\.\d+", text := str(value).strip()) or not (number := float(text)):
        template = "{option} takes a number above 0, such as 4 or 2.5, not {value}."
        raise InputError(template, name, code="not-a-number", value=text[:40])
    return number if number % 1 else int(number)


def _read(name: str, value: object) -> object:
    word = str(value).strip().lower()
    if name in CHOICES:
        return choice(name, value)
    if name == "on":
        return str(getattr(value, "name", word)).lower()  # an Outcome will do
    if name == "hard_stop":
        if word not in SWITCH:
            text = "{option.hard_stop} is true or false, not {value}. The amount goes in {option.stop_loss}."
            raise InputError(text, name, code="not-true-or-false", value=value)
        return SWITCH[word]
    if name in CLOCK:
        return None if word == "none" else _positive(name, value)
    if name == "house":
        return tuple(dict(cast(House, value)).items())
    if name in ("visits", "shooters"):
        most = MOST_VISITS if name == "visits" else MOST_SHOOTERS
        return None if word == "none" else whole(name, value, 1, most)
    if name == "beat":
        return None if word == "none" else score_to_beat(value)
    if name == "rounds":
        return None if word in ("unlimited", "inf") else whole(name, value, 1, MOST_ROUNDS)
    return None if word == "none" and name not in ("unit", "bankroll") else amount(name, value)
