"""Pydantic's errors in a player's words, each at its place in the file."""

from collections.abc import Iterator
from typing import Any, cast

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from wagerlab.betting.files.rule_schema import PickKeys, RuleKeys
from wagerlab.betting.files.schema import FileKeys, MoveKeys, StageKeys, WaitKeys
from wagerlab.core.errors import did_you_mean
from wagerlab.core.setup import OPTIONS, flag
from wagerlab.core.toml.problems import AT_THE_TOP, KeyPath, Mistake, Mistakes, shown

_KINDS = {
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "dict_type": "keys and values in braces",
    "model_type": "keys and values in braces",
    "list_type": "a list in square brackets",
}
_MISSING = {
    "bets": "A stage needs `bets`. To sit a spin out, write bets = {}.",
    "from": 'A pick needs `from`, which says what to choose among, as in from = "dozens".',
}
_OTHER_WORDS = {
    "lose": "loss",
    "tie": "push",
    "draw": "push",
    "next": "go",
    "stage": "go",
    "goto": "go",
    "times": "multiply",
    "title": "name",
    "stakes": "progression",
    "losses": "misses",
    "wins": "hits",
    "when": "if",
    "condition": "if",
    "stop": "leave",
    "quit": "leave",
    "variables": "counters",
    "window": "over",
    "last": "over",
    "count": "take",
    "inside": "within",
    "except": "outside",
}
_RULE_CURES = {
    "subtract": "To subtract, add a negative number, as in add = -1.",
    "divide": 'To divide, write set = "stake / 2".',
    "min": 'To keep a value from falling too low, write set = { size = "max(size, 2)" }.',
    "else": "A rule without `if` always holds, so put what should happen otherwise in the next rule.",
    "then": 'The actions stand beside `if`, as in { if = "loss", add = 1 }.',
    "after": 'In a rule, test the streak, as in if = "loss streak = 3".',
    "bets": "A rule cannot place bets. Put them in a stage, and `go` there.",
}


def explained(error: ValidationError, data: Any, inside: KeyPath, whole: bool) -> Iterator[Mistake]:
    """Yield the mistakes in `data`, which stands at `inside`. Only `whole` data can lack a key."""
    for fault in error.errors():
        if whole or fault["type"] != "missing":
            path = (*inside, *_written_path(data, fault["loc"]))
            cause = fault.get("ctx", {}).get("error")
            messages = cause.messages if isinstance(cause, Mistakes) else [_message(fault, inside)]
            yield from ((path, message) for message in messages)


def keys_of(model: type[BaseModel]) -> list[str]:
    """Return a table's keys as a file spells them."""
    return [field.alias or name for name, field in model.model_fields.items()]


def _written_path(data: Any, location: KeyPath) -> KeyPath:
    """Return pydantic's location without the steps that writing out a shorthand added."""
    path: list[str | int] = []
    for step in location:
        if (isinstance(data, dict) and step in data) or (isinstance(data, list) and isinstance(step, int)):
            data = cast(Any, data)[step]
            path.append(step)
    return tuple(path)


def _message(fault: ErrorDetails, inside: KeyPath) -> str:
    kind, limits, location = fault["type"], fault.get("ctx", {}), (*inside, *fault["loc"])
    if kind == "extra_forbidden":
        return _unknown_key(location)
    if kind == "missing":
        return _MISSING[str(location[-1])]
    if kind == "too_short":
        return "This must not be empty."
    if kind.endswith("too_long"):
        return f"This is longer than the limit of {limits['max_length']:,}."
    if kind == "model_type" and location == ("wait",):
        return f"This goes in braces, as in wait = {{ misses = 3 }}, not {shown(fault['input'])}."
    if kind in ("model_type", "list_type") and "rules" in location[-2:]:
        return (
            f'A rule goes in braces, as in rules = [{{ if = "loss", add = 1 }}], not {shown(fault["input"])}.'
        )
    if kind in _KINDS:
        return f"This takes {_KINDS[kind]}, not {shown(fault['input'])}."
    cure = " To change a counter or use a quantity, write a rule in place of this move."
    in_move = location[0] == "stages" and len(location) == 5 and location[2] not in ("rules", "bets")
    return str(limits.get("error", fault["msg"])) + cure * (in_move and isinstance(fault["input"], dict))


def _table_at(location: KeyPath) -> type[BaseModel]:
    if len(location) > 2 and location[-3] == "rules" and isinstance(location[-2], int):
        return RuleKeys
    tables: dict[int, type[BaseModel]] = {1: FileKeys, 2: WaitKeys, 3: StageKeys}
    return PickKeys if location[0] == "picks" else tables.get(len(location), MoveKeys)


def _unknown_key(location: KeyPath) -> str:
    table, typed = _table_at(location), str(location[-1]).lower().replace("-", "_").replace(" ", "_")
    keys = keys_of(table)
    if table is RuleKeys and typed in _RULE_CURES:
        return f"There is no such key. {_RULE_CURES[typed]}"
    if typed not in keys:
        if typed in OPTIONS:
            return f"This belongs to the session, not the system. Give it with the command, as {flag(typed)}."
        if table not in (FileKeys, MoveKeys) and typed in keys_of(FileKeys):
            return AT_THE_TOP
        if table in (FileKeys, StageKeys) and typed in ("go", "add", "multiply", "after"):
            return "This key belongs in a stage's move, as in loss = { multiply = 2 }, or in a rule."
        if table is not RuleKeys and typed in keys_of(RuleKeys):
            return 'This key belongs in a rule, as in rules = [{ if = "profit >= 20", restart = true }].'
    typed = typed.removeprefix("on_")
    hint = did_you_mean(_OTHER_WORDS[typed] if _OTHER_WORDS.get(typed) in keys else typed, keys)
    if table is RuleKeys and not hint:
        hint = (
            f" To change a counter, write set = {{ {typed[:60]} = 1 }}. The keys here are: {', '.join(keys)}."
        )
    return f"There is no such key.{hint or ' The keys here are: ' + ', '.join(keys) + '.'}"
