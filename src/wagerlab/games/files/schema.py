"""The keys of a game file and the values that each takes."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm, prod
from typing import Annotated, Any, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
)
from pydantic_core import ErrorDetails

from wagerlab.core.errors import InputError, did_you_mean
from wagerlab.core.messages import Message, Note
from wagerlab.core.setup import CHOICES, MOST_ROUNDS, OPTIONS, choice
from wagerlab.core.toml.plain import Data
from wagerlab.core.toml.problems import (
    AT_THE_TOP,
    MOST_SHOWN,
    KeyPath,
    Mistake,
    as_key,
    explained,
    faults,
    of_the_session,
    shown,
    unknown_key,
)
from wagerlab.games.files.layouts import ChangedWheel, PayTable, bet_key, changed_wheel, pay_table
from wagerlab.games.files.numbers import QUOTE_THE_ODDS, read_odds, read_weight
from wagerlab.games.files.problems import LONGEST_NAME, MOST_RESULTS, MOST_TIMES
from wagerlab.games.house import read_house, rule_key
from wagerlab.games.registry import RULED, find_game, game_key
from wagerlab.games.stated import RuledGame
from wagerlab.roulette.layout import ODDS, layout_of
from wagerlab.roulette.outcome import ExactOdds, Raised

_KEYS = ("name", "base", "weights", "pays", "results", "bets", "round", "pace", "house")
_OTHER_WORDS = {
    **dict.fromkeys(("outcomes", "probabilities", "chances"), "results"),
    **dict.fromkeys(("odds", "payouts", "payout"), "pays"),
    **dict.fromkeys(("house_rules", "rules"), "house"),
    "bias": "weights",
    "speed": "pace",
    "title": "name",
    "wheel": "base",
}
_EXAMPLES = {
    "weights": '"17" = 1.3',
    "pays": "straight = 34",
    "house": "decks = 8",
    "results": "heads = 1, tails = 1",
}
_KINDS = {kind.replace(" ", "-"): kind for kind in ODDS}
_FINEST_WEIGHTS = 10**400  # as their common denominator


@dataclass
class _Context:
    """The file's results, and what has been met so far: bets or their kinds, and one kind's odds."""

    results: Collection[str]
    bets: set[str] = field(default_factory=set)
    odds: set[ExactOdds] = field(default_factory=set)
    hints: int = 0

    def hint(self, word: str, choices: Collection[str]) -> str:
        self.hints += 1
        if self.hints > MOST_SHOWN:  # looking for a near name among thousands is slow
            return ""
        spelt = {name.lower(): name for name in list(choices)[:500]}
        return re.sub("'(.*)'", lambda near: f"'{spelt[near[1]]}'", did_you_mean(word, spelt))


def _context(info: ValidationInfo) -> _Context:
    assert isinstance(info.context, _Context)
    return info.context


def _once(item: Any, met: set[Any], template: str) -> None:
    if item in met:
        raise InputError(template, code="given-twice")
    met.add(item)


def _some(template: str) -> AfterValidator:
    """Return a validator for a table that needs a value other than 0."""

    def check(table: Data) -> Data:
        if not any(table.values()):
            raise InputError(template, code="missing")
        return table

    return AfterValidator(check)


def _base(base: object) -> str:
    try:
        return choice("wheel", base)
    except InputError:
        text, bases = "This takes one of {wheels}, not {value}.{hint}", (*CHOICES["wheel"], *RULED)
        wheels, hint = ", ".join(map(shown, bases)), did_you_mean(str(base), bases)
        raise InputError(text, code="unknown-wheel", wheels=wheels, value=shown(base), hint=hint) from None


def _pace(pace: object) -> float:
    if isinstance(pace, bool) or not isinstance(pace, int | float) or not 0.01 <= pace <= MOST_ROUNDS:
        text = "This takes the rounds in an hour, as in pace = 60, not {value}."
        raise InputError(text, code="bad-pace", value=shown(pace))
    return pace


def _pocket(key: str, info: ValidationInfo) -> str:
    if key not in layout_of(info.data.get("base", "triple-zero")).pockets:
        text, wheel = "The {wheel} wheel has no pocket {value}.", info.data.get("base", "roulette")
        cure = "" if key.isdecimal() else 'Give each pocket by its number, as in "17" = 1.3.'
        raise InputError(text, code="unknown-pocket", cure=cure, wheel=wheel, value=shown(key))
    return key


def _some_pocket(weights: Data, info: ValidationInfo) -> Data:
    if len(weights) == len(layout_of(info.data.get("base", "triple-zero")).pockets) and not any(
        weights.values()
    ):
        raise InputError("Every weight is 0, so no pocket could come.", code="no-weight")
    return weights


def _kind(key: str, info: ValidationInfo) -> str:
    wheel, kind = info.data.get("base"), _KINDS.get(bet_key(key).replace(" ", "-"))
    on_layout = set(layout_of(wheel).kinds.values()) if wheel else set(ODDS)
    if kind is None:
        hint = _context(info).hint(key, _KINDS)
        kinds = ", ".join(name for name, kind in _KINDS.items() if kind in on_layout)
        text, cure = "There is no such kind of bet.{hint}", "" if hint else "The kinds are: {kinds}."
        raise InputError(text, code="unknown-bet", cure=cure, hint=hint, kinds=kinds)
    if kind not in on_layout:
        raise InputError("The {wheel} layout has no bet of this kind.", code="unknown-bet", wheel=wheel)
    _once(kind, _context(info).bets, "This kind of bet is given twice.")
    return kind


def _as_random(odds: object, info: ValidationInfo) -> object:
    _context(info).odds.clear()
    return odds if isinstance(odds, dict) else {read_odds(odds): 1}


def _drawn_odds(key: str | ExactOdds, info: ValidationInfo) -> ExactOdds:
    _once(
        odds := read_odds(key) if isinstance(key, str) else key,
        _context(info).odds,
        "These odds are given twice.",
    )
    return odds


def _few_draws(pays: dict[str, Data], info: ValidationInfo) -> dict[str, Data]:
    pays = {kind: {key: weight for key, weight in odds.items() if weight} for kind, odds in pays.items()}
    draws = len(layout_of(info.data.get("base", "european")).pockets) * prod(map(len, pays.values()))
    if draws > MOST_RESULTS:
        text = "The pockets and each kind's random odds combine in {count:,} ways, and the limit is {most:,}."
        cure = "Give fewer odds, or give some kinds one fixed number."
        raise InputError(text, code="too-many", cure=cure, count=draws, most=MOST_RESULTS)
    return pays


def _name(name: str) -> str:
    if not bet_key(name) or len(name) > LONGEST_NAME or not name.isprintable():
        text = "A name has from 1 to {most} characters, on one line."
        raise InputError(text, code="bad-name", most=LONGEST_NAME)
    return name


def _bet(name: str, info: ValidationInfo) -> str:
    text = "Another bet has this name. Case, hyphens and underscores do not count."
    _once(bet_key(_name(name)), _context(info).bets, text)
    return name


def _result(name: str, info: ValidationInfo) -> str:
    if (results := _context(info).results) and name not in results:
        hint = _context(info).hint(name, results)
        text, cure = "There is no result {value}.{hint}", "" if hint else "Give it a weight under [results]."
        raise InputError(text, code="unknown-result", cure=cure, value=shown(name), hint=hint)
    return name


def _payout(given: object) -> ExactOdds | Raised:
    if not isinstance(given, dict):
        return read_odds(given)
    if "pays" not in given or given.keys() - {"pays", "times"}:
        text = "A result takes its odds, or both odds and a raised stake, as in { pays = -1, times = 2 }."
        cure = 'A name with a point goes in quotes, as in "1.5x" = 3.' * (
            not given.keys() & {"pays", "times"}
        )
        raise InputError(text, code="bad-raise", cure=cure)
    if type(times := given.get("times", 1)) not in (int, float) or times not in range(1, MOST_TIMES + 1):
        text = (
            "`times` is how many stakes are down by the end: a whole number from 1 to {most:,}, not {value}."
        )
        raise InputError(text, code="bad-raise", most=MOST_TIMES, value=shown(times))
    raised = Raised(read_odds(given["pays"]), int(times))
    read_odds(str(raised.pays * times) if raised.pays > 0 else 0)  # which must be within the limit too
    return raised


def _pays_on_some(odds: Data) -> Data:
    if not odds:
        raise InputError("This bet pays on no result. Give some, as in { heads = 1 }.", code="missing")
    return odds


_Weight = Annotated[Any, PlainValidator(read_weight)]
_OneLine = AfterValidator(lambda text: " ".join(text.split()))
_RandomOdds = Annotated[
    dict[Annotated[Any, PlainValidator(_drawn_odds)], _Weight],
    BeforeValidator(_as_random),
    _some("Give some odds a weight above 0, as in { 29 = 95, 149 = 5 }."),
]
_Payouts = Annotated[
    dict[Annotated[str, AfterValidator(_result)], Annotated[Any, PlainValidator(_payout)]],
    AfterValidator(_pays_on_some),
]


class _Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    name: Annotated[str, Field(max_length=200), _OneLine] = ""
    pace: Annotated[float | None, PlainValidator(_pace)] = None


class WheelKeys(_Keys):
    """A standard wheel with other weights or payouts."""

    base: Annotated[str, PlainValidator(_base)]
    weights: Annotated[
        dict[Annotated[str, AfterValidator(_pocket)], _Weight], AfterValidator(_some_pocket)
    ] = {}
    pays: Annotated[dict[Annotated[str, AfterValidator(_kind)], _RandomOdds], AfterValidator(_few_draws)] = {}

    def layout(self, name: str) -> ChangedWheel:
        """Return the wheel."""
        pays = tuple((kind, tuple(odds.items())) for kind, odds in self.pays.items())
        return changed_wheel(self.base, tuple(self.weights.items()), pays)

    def notes(self) -> tuple[Note, ...]:
        """Return the likely slips. A wheel's weights are relative, so it has none."""
        return ()


class TableKeys(_Keys):
    """Results with their weights, and bets with what each result pays."""

    round: Annotated[str, Field(max_length=20), _OneLine] = ""
    results: Annotated[
        dict[Annotated[str, AfterValidator(_name)], _Weight],
        _some("A pay table needs [results] with a weight above 0, as in heads = 1."),
    ]
    bets: Annotated[
        dict[Annotated[str, AfterValidator(_bet)], _Payouts],
        _some("A pay table needs [bets], such as heads = { heads = 1 }."),
    ]

    def layout(self, name: str) -> PayTable:
        """Return the table. Thousands of unlike fractions would take huge numbers, so those are rounded."""
        weights, common = self.results, 1
        if any((common := lcm(common, weight.denominator)) > _FINEST_WEIGHTS for weight in weights.values()):
            weights = {result: Fraction(float(weight)) for result, weight in weights.items()}
        bets = tuple((bet, tuple(odds.items())) for bet, odds in self.bets.items())
        return pay_table(name, tuple(weights.items()), bets)

    def notes(self) -> tuple[Note, ...]:
        """Return a note if the weights look like chances, and do not add up to 1."""
        if (
            max(self.results.values()) >= 1
            or abs((total := sum(map(float, self.results.values()))) - 1) < 0.005
        ):
            return ()
        text = (
            "The game's weights add up to {total:.4g}, not 1, so each result's chance is its share of that."
        )
        cure = "If you meant them as chances, a result is missing or mistyped."
        return (Note("weights-rescaled", text, cure=cure, total=total),)


class HouseKeys(_Keys):
    """A game that has house rules, with some of them set."""

    base: str
    house: Data = {}

    def game(self) -> RuledGame:
        """Return the game under those rules, or raise InputError."""
        return cast(RuledGame, find_game(self.base, self.house))

    def mistakes(self) -> Iterator[Mistake]:
        """Yield each rule that the game lacks, or that cannot have its value."""
        with suppress(InputError):
            self.game()
            return
        game, given = find_game(self.base), list(self.house.items())
        for at, (key, value) in enumerate(given[:MOST_SHOWN]):
            again = [pair for pair in given[:at] if rule_key(pair[0]) == rule_key(key)]
            try:
                read_house(game.house_rules, game.words.title, [*again, (key, value)])
            except InputError as error:
                yield ("house", key), error.message


def check(data: Data, *, whole: bool) -> WheelKeys | TableKeys | HouseKeys | list[Mistake]:
    """Return the game's keys, or else its mistakes. Only data that was read `whole` can lack something."""
    is_ruled = game_key(str(data.get("base"))) in RULED
    is_table = not is_ruled and ("results" in data or ("bets" in data and "base" not in data))
    data = {"results": {}, "bets": {}} | data if is_table else data
    context = _Context(_as_table(data.get("results")))
    try:
        kind = HouseKeys if is_ruled else TableKeys if is_table else WheelKeys
        keys = kind.model_validate(data, context=context)
        return list(keys.mistakes()) or keys if isinstance(keys, HouseKeys) else keys
    except ValidationError as error:
        mistakes = [
            (path, text) for path, fault in faults(error, data) for text in _messages(path, fault, data)
        ]
    # What seems to be missing may only be misspelt or out of place.
    whole &= not any(text.code in ("unknown-key", AT_THE_TOP.code) for _, text in mistakes)
    return [
        (path, text) for path, text in mistakes if whole or text.code not in ("missing", "unknown-result")
    ]


def _messages(path: KeyPath, fault: ErrorDetails, data: Any) -> Iterator[Message]:
    value = fault["input"]
    if fault["type"] == "extra_forbidden" and path == ("house",):
        text = "House rules need a `base` that has some, which is one of {games}."
        yield Message("other-kind", text, games=", ".join(map(shown, RULED)))
    elif fault["type"] == "extra_forbidden" and game_key(str(data.get("base"))) in RULED:
        text = "A file based on {game} takes only `name`, `pace` and its rules under [house]."
        yield Message("other-kind", text, game=data["base"])
    elif fault["type"] == "extra_forbidden":
        yield _stray(str(path[0]))
    elif fault["type"] == "missing" and data.keys() & {"weights", "pays"}:
        yield Message("missing", 'Say which wheel it changes, as in base = "european".')
    elif fault["type"] == "missing":
        cure = 'Give it [results] and [bets] for a pay table, or base = "european" for a changed wheel.'
        yield Message("missing", "It states no game.", cure=cure)
    elif len(path) == 2 and path[1] in _KEYS and isinstance(data[path[0]][path[1]], str | dict):
        yield AT_THE_TOP
    elif fault["type"] == "dict_type":
        name = path[-1] if path[-1] in _as_table(data.get("results")) else "heads"
        example = _EXAMPLES.get(str(path[0]), f"{name} = 1" if path[1:] else "heads = { heads = 1 }")
        text = "This takes keys and values, as in {{ {example} }}, not {value}."
        yield Message("wrong-type", text, example=example, value=shown(value))
    elif isinstance(value, dict) and path[0] == "pays" and len(path) == 3:  # 35.5 = 3 is a table named 35
        meant = next((f"{path[2]}.{inner}" for inner in value if inner.isdecimal()), "35.5")
        yield Message("unquoted-odds", QUOTE_THE_ODDS, odds=meant[:30])
    elif isinstance(value, dict) and path[0] == "results" and len(path) == 2:
        cure = 'A name with a point goes in quotes, as in "1.5x" = 3, and bets go under [bets].'
        yield Message("bad-weight", "A result takes one number, its weight.", cure=cure)
    else:
        yield from explained(fault)


def _stray(key: str) -> Message:
    if key in WheelKeys.model_fields:
        text = "This belongs to a changed wheel, and this is a pay table of [results] and [bets]."
        return Message("other-kind", text)
    if key in TableKeys.model_fields:
        return Message("other-kind", "This belongs to a pay table, and this is a changed wheel.")
    if (typed := as_key(key)) in OPTIONS and typed not in ("wheel", "game"):
        return of_the_session(typed, "game")
    return unknown_key(_OTHER_WORDS.get(typed, typed), _KEYS)


def _as_table(value: object) -> Data:
    return value if isinstance(value, dict) else {}
