"""Finding every mistake in a system's data, and saying it in a player's words."""

import inspect
import re
from collections.abc import Iterator, Mapping
from typing import Any, cast

from pydantic import BaseModel, ValidationError

from wagerlab.betting.built_ins import roulette_systems
from wagerlab.betting.files.plan import progressions
from wagerlab.betting.files.problems import KeyPath, shown
from wagerlab.betting.files.schema import Context, Move, Stage, SystemFile, Wait
from wagerlab.core.errors import InputError, did_you_mean
from wagerlab.core.setup import OPTIONS, choice, flag
from wagerlab.roulette.table import Table

Mistake = tuple[KeyPath, str]

_SHORT_FORM = ("bets", "progression", "advance", "back", "at_end")
_KINDS = {
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "dict_type": "keys and values in braces",
    "model_type": "keys and values in braces",
}
_OTHER_WORDS = {
    "lose": "loss",
    "tie": "push",
    "draw": "push",
    "next": "go",
    "stage": "go",
    "times": "multiply",
    "title": "name",
    "stakes": "progression",
    "losses": "misses",
    "wins": "hits",
}


def check(data: dict[str, Any], wheel: str | None, *, whole: bool) -> tuple[dict[str, Any], list[Mistake]]:
    """Return the data with its defaults, and its mistakes. Only `whole` data can have something missing."""
    stages = data.get("stages")
    context = Context(
        choice("wheel", wheel) if wheel else None, stages if whole and isinstance(stages, dict) else None
    )
    complete: dict[str, Any] = {}
    mistakes: list[Mistake] = []
    try:
        complete = SystemFile.model_validate(data, context=context).model_dump()
    except ValidationError as error:
        faults = [fault for fault in error.errors() if whole or fault["type"] != "missing"]
        mistakes = [(_written_path(data, fault["loc"]), _message(fault)) for fault in faults]
    mistakes += _clashes(data)
    if whole:
        mistakes += _omissions(data, bool(mistakes))
    if "stages" not in data and not isinstance(named := data.get("progression", []), list):
        complete["progression"], wrong = _built_in(named, data)
        mistakes += wrong
    return complete, mistakes


def _written_path(data: Any, location: KeyPath) -> KeyPath:
    """Return pydantic's location without the steps that writing out a shorthand added."""
    path: list[str | int] = []
    for step in location:
        if (isinstance(data, dict) and step in data) or (isinstance(data, list) and isinstance(step, int)):
            data = cast(Any, data)[step]
            path.append(step)
    return tuple(path)


def _message(fault: Mapping[str, Any]) -> str:
    kind, limits = fault["type"], fault.get("ctx", {})
    if kind == "extra_forbidden":
        return _unknown_key(fault["loc"])
    if kind == "missing":
        return "A stage needs `bets`. To sit a spin out, write bets = {}."
    if kind == "too_short":
        return "This must not be empty."
    if kind.endswith("too_long"):
        return f"This is longer than the limit of {limits['max_length']:,}."
    if kind == "model_type" and fault["loc"] == ("wait",):
        return f"This goes in braces, as in wait = {{ misses = 3 }}, not {shown(fault['input'])}."
    if kind in _KINDS:
        return f"This takes {_KINDS[kind]}, not {shown(fault['input'])}."
    return str(limits.get("error", fault["msg"]))


def _unknown_key(location: KeyPath) -> str:
    models: dict[int, type[BaseModel]] = {1: SystemFile, 2: Wait, 3: Stage}
    keys, key = models.get(len(location), Move).model_fields, str(location[-1])
    word = key.lower().replace("-", "_")
    if word in OPTIONS and word not in keys:
        return f"This belongs to the session, not the system. Give it with the command, as {flag(word)}."
    if len(location) in (2, 3) and word in SystemFile.model_fields and word not in keys:
        return "This key belongs at the top of the file, above the first line in [brackets]."
    if len(location) in (1, 3) and word in ("go", "add", "multiply", "after"):
        return "This key belongs in a stage's move, as in loss = { multiply = 2 }."
    word = word.removeprefix("on_")
    hint = did_you_mean(_OTHER_WORDS[word] if _OTHER_WORDS.get(word) in keys else word, keys)
    return f"There is no such key.{hint or ' The keys here are: ' + ', '.join(keys) + '.'}"


def _clashes(data: dict[str, Any]) -> Iterator[Mistake]:
    if "stages" in data:
        for key in (key for key in _SHORT_FORM if key in data):
            yield (key,), "A file with stages has its bets and moves in them. Leave out this or the stages."
    if isinstance(wait := data.get("wait"), dict) and "misses" in wait and "hits" in wait:
        yield ("wait",), "Wait for misses or for hits, not both."


def _omissions(data: dict[str, Any], misspelt: bool) -> Iterator[Mistake]:
    """Yield what is missing. Where a key may just be `misspelt`, its own message says enough."""
    wait, stages = data.get("wait"), data.get("stages")
    if isinstance(wait, dict) and set(wait) <= {"on", "again"}:
        yield ("wait",), "Say what to wait for, as in wait = { misses = 3 }."
    if data.get("bets") in ({}, []):
        yield ("bets",), "This must not be empty. Leave it out to bet on what --on names."
    if isinstance(wait, dict) and wait.get("on") in ({}, []):
        yield ("wait", "on"), "This must not be empty. Leave it out to watch the system's own bets."
    if misspelt:
        return
    if not data.keys() & {"bets", "progression", "stages"}:
        yield (), 'It states no system. Give it bets, such as bets = { "red" = 1 }, or stages.'
    if stages and not any(stage["bets"] and not stage.get("paper") for stage in stages.values()):
        yield ("stages",), "No stage places a bet."


def _built_in(written: object, data: dict[str, Any]) -> tuple[dict[str, Any], list[Mistake]]:
    """Return a built-in progression as its `name` and parameters, and the mistakes in them."""
    path = ("progression",)
    given = dict(written) if isinstance(written, dict) else {"name": written}
    name = given.pop("name", None)
    if not isinstance(name, str) or not (found := _named(name)):
        if isinstance(name, str) and re.search("[a-zA-Z]", name):
            hint = did_you_mean(name, progressions()) or " `wagerlab systems` lists them."
            return {}, [(path, f"There is no built-in progression {shown(name)}.{hint}")]
        forms = '[1, 3, 9], "dalembert" or { name = "labouchere", line = [1, 2, 3] }'
        return {}, [(path, f"This takes a list of stakes or a built-in, as in {forms}.")]
    if found not in progressions():
        return {}, [(path, f"{found} chooses its own bets, so it cannot be a progression.")]
    player = progressions()[found]
    mistakes: list[Mistake] = [
        ((key,), f"This goes with a list of stakes; {found} has its own rule.")
        for key in ("back", "at_end", *(() if player.advances_on else ("advance",)))
        if key in data
    ]
    known = list(inspect.signature(player).parameters)[1:]
    for key, value in given.items():
        if key not in known:
            has = did_you_mean(key, known) or (f" It has {', '.join(known)}." if known else " It has none.")
            mistakes.append(((*path, key), f"{found} has no such parameter.{has}"))
            continue
        try:
            player(Table(), **{key: value})
        except InputError as error:
            mistakes.append(((*path, key), str(error)))
    return {"name": found, **given}, mistakes


def _named(name: str) -> str | None:
    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", text.lower().replace("è", "e"))

    systems = roulette_systems().values()
    return next((s.name for s in systems if letters(name) in map(letters, (s.name, *s.aliases))), None)
