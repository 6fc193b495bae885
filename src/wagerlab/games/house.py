"""House rules: how a game states the ones that it has, and reading those that `--house` gives."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any

from wagerlab.core.errors import InputError, did_you_mean
from wagerlab.core.setup import SWITCH, House, HouseValue

NUMBER = r"(?:[0-9]{1,10}(?:\.[0-9]{1,18})?|\.[0-9]{1,18})"

_BETWEEN_RULES = re.compile(r"[,;\s]+(?=[^\W\d][\w-]*\s*=)")


@dataclass(frozen=True)
class HouseRule:
    """One rule: its `name` in `--house`, a `label` for a control, and its `default`, unless it must be given.

    `choices` has each value with the words that an answer says for it. Any other text goes to `read`, which
    returns its value or None. `wanted` then says what is taken, and `phrase` words such a value.
    """

    name: str
    label: str
    default: HouseValue | None
    choices: Mapping[HouseValue, str] = field(default_factory=dict, hash=False)
    read: Callable[[str], HouseValue | None] | None = None
    wanted: str = ""
    phrase: str = "{}"

    def value(self, given: object) -> HouseValue:
        """Return the value that a user's text, number or truth stands for, or raise InputError."""
        word = " ".join(str(given).lower().split())[:100]
        for choice in self.choices:
            if word == typed(choice) or choice is SWITCH.get(word):
                return choice
        if self.read and (value := self.read(word)) is not None:
            return value
        *most, last = [self.wanted] if self.wanted else map(typed, self.choices)
        wanted = f"{', '.join(most)} or {last}" if most else last
        text = "The house rule {rule} takes {wanted}, not '{value}'."
        raise InputError(text, "house", code="bad-house-value", rule=self.name, wanted=wanted, value=word)

    def words(self, value: HouseValue) -> str:
        """Return what an answer says of a value, such as "dealer hits soft 17"."""
        return self.choices.get(value) or self.phrase.format(value)


def typed(value: object) -> str:
    """Return a rule's value as the command line takes it."""
    return str(value).lower()


def share_in(text: str) -> Fraction | None:
    """Return the share that is written as 50%, 0.5 or 1/2, or None for other text."""
    if re.fullmatch(rf"{NUMBER} ?%", number := text.replace(",", ".")):
        return Fraction(number[:-1]) / 100
    return Fraction(number) if re.fullmatch(rf"{NUMBER}|[0-9]{{1,10}}/[1-9][0-9]{{0,9}}", number) else None


def percent(share: Fraction) -> str:
    """Return a share as a percentage with all its digits."""
    return f"{Decimal(100 * share.numerator) / share.denominator:f}%"


def rule_key(name: object) -> str:
    """Return a rule's name in its one spelling, so that `Soft_17` is `soft-17`."""
    return re.sub(r"(?<=[a-z])[\s_-]*(?=\d)|[\s_-]+", "-", str(name).strip().lower().removeprefix("house."))


def as_rules(given: object) -> dict[str, object]:
    """Return the values of `--house` by rule. They come as a mapping, as pairs or as key=value text."""
    items = given.items() if isinstance(given, Mapping) else given or ()
    pairs: list[tuple[object, object]] = []
    for item in items if isinstance(items, Iterable) and not isinstance(items, str) else [items]:
        if isinstance(item, tuple) and len(item) == 2:
            pairs.append(item)
            continue
        for word in _BETWEEN_RULES.split(str(item).strip()):
            key, equals, value = word.partition("=")
            if not (equals and key):
                text = "{option} takes key=value, such as decks=8, not '{word}'."
                raise InputError(text, "house", code="bad-house-rule", word=word[:60])
            pairs.append((key, value))
    rules: dict[str, object] = {}
    for name, setting in pairs:
        if rule_key(name) in rules:
            text, cure = "{option} gives {rule} twice. Keep one value.", "To try several, use {option.vary}."
            raise InputError(text, "house", code="house-twice", cure=cure, rule=rule_key(name)[:60])
        rules[rule_key(name)] = setting
    return {key: value for key, value in rules.items() if value is not None}


def read_house(rules: Sequence[HouseRule], game: str, given: object, before: House = ()) -> House:
    """Return each rule's value: the one given, or else the one from `before`, or else any default."""
    known, values = {rule.name: rule for rule in rules}, dict(before)
    for key, value in as_rules(given).items():
        if key not in known:
            text = "There is no house rule '{rule}' in {game}.{hint} Its rules are: {rules}."
            words: dict[str, Any] = {
                "game": game,
                "hint": did_you_mean(key, known),
                "rules": ", ".join(known),
            }
            raise InputError(text, "house", code="unknown-house-rule", rule=key[:60], **words)
        values[key] = known[key].value(value)
    in_force = ((rule.name, values.get(rule.name, rule.default)) for rule in rules)
    return tuple((name, value) for name, value in in_force if value is not None)
