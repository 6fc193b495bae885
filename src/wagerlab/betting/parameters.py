"""A system's own parameters: which it has, and reading the values that `--set` gives them."""

import inspect
import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from typing import Annotated

from wagerlab.core.errors import InputError, did_you_mean

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[-+]?(\d{1,100}\.?\d*|\.\d+)([eE][-+]?\d{1,2})?")

Factor = Annotated[Decimal | float | str, "reads a percentage itself"]
Settings = Mapping[str, object] | Iterable[str] | str | None


def parameters_of(player: type, skip: int) -> dict[str, inspect.Parameter]:
    """Return the keyword parameters of a player's constructor, after the first `skip`."""
    if player.__init__ is object.__init__:  # type: ignore[misc]
        return {}
    listed = list(inspect.signature(player.__init__).parameters.values())[skip:]  # type: ignore[misc]
    return {p.name: p for p in listed if p.kind not in (p.VAR_POSITIONAL, p.POSITIONAL_ONLY)}


def parameter_like(default: object) -> inspect.Parameter:
    """Return a keyword parameter with a default, for a name that need not be one that Python allows."""
    return inspect.Parameter("counter", inspect.Parameter.KEYWORD_ONLY, default=default)


def as_mapping(settings: Settings) -> dict[str, object]:
    """Return `--set` values, given as a mapping or as key=value strings, by key."""
    if settings is None or isinstance(settings, Mapping):
        return dict(settings or {})
    pairs: dict[str, object] = {}
    for setting in [settings] if isinstance(settings, str) else settings:
        key, equals, value = str(setting).partition("=")
        if not equals or not key.strip():
            text = "{option.set} takes key=value, such as line=1,2,3, not '{setting}'."
            raise InputError(text, "set", code="bad-setting", setting=setting)
        name = key.strip().replace("-", "_")
        if name.lower() in map(str.lower, pairs):
            text = "{option} gives {key} twice. Keep one value."
            raise InputError(
                text, "set", code="set-twice", cure="To try several, use {command.compare}.", key=name
            )
        pairs[name] = value.strip()
    return pairs


def as_declared(key: str, names: Collection[str]) -> str:
    """Return the parameter's name that `key` spells in any letter case, or else `key` itself."""
    alike = (name for name in names if name.lower() == key.lower().replace(" ", "_"))
    return key if key in names else next(alike, key)


def as_number(key: str, value: object, like: object) -> object:
    """Return the value for a place in a file, where `like` stands now: a number, a list or a word."""
    value = value.tolist() if hasattr(value, "tolist") else value
    read = _like(key, value, [None] if isinstance(like, list) else 0) if isinstance(value, str) else value
    return shown_setting(read)


def bind(name: str, known: Mapping[str, inspect.Parameter], given: Mapping[str, object]) -> dict[str, object]:
    """Return the constructor's keyword arguments, each typed value read as the kind of its default."""
    named = {key: p for key, p in known.items() if p.kind is not p.VAR_KEYWORD}
    given = {as_declared(key, named): value for key, value in given.items()}
    for key in given:
        if key not in named and len(named) == len(known):
            has = f"Its parameters are {', '.join(named)}." if named else "It has none."
            raise InputError(
                "{name} has no parameter '{key}'. {has}{hint}",
                "set",
                code="unknown-parameter",
                name=name,
                key=key,
                has=has,
                hint=did_you_mean(key, named),
            )
    for key, parameter in named.items():
        if parameter.default is parameter.empty and key not in given:
            text = "{name} needs a value for '{key}'. Give it with {option:{key}=...}"
            raise InputError(text, "set", code="missing-parameter", name=name, key=key)
    return {key: _read(key, value, named.get(key)) for key, value in given.items()}


def shown_setting(value: object) -> object:
    """Return a parameter's value as JSON shows it."""
    if isinstance(value, list | tuple):
        return [shown_setting(item) for item in value]
    if isinstance(value, Decimal):
        return float(value)
    return value if isinstance(value, bool | int | float | str | None) else repr(value)


def _read(key: str, value: object, parameter: inspect.Parameter | None) -> object:
    if not isinstance(value, str):
        return value
    if parameter and value.endswith("%") and parameter.annotation == Factor:
        return value
    like = parameter.default if parameter else None
    if parameter and (like is parameter.empty or like is None):
        annotated = getattr(parameter.annotation, "__name__", parameter.annotation)
        like = {"str": "", "float": 0.0, "bool": False, "list": [], "tuple": ()}.get(str(annotated))
    return _like(key, value, like)


def _like(key: str, text: str, like: object) -> object:
    if isinstance(like, str):
        return text
    if isinstance(like, list | tuple) or (like is None and "," in text):
        words = re.findall(r"[^,]+" if "," in text else r"\S+", text.strip("[]()"))
        items = [_like(key, word.strip(), like[0] if like else None) for word in words]
        return tuple(items) if isinstance(like, tuple) else items
    if isinstance(like, bool):
        if (truth := {**_TRUTH, "1": True, "0": False}.get(text.lower())) is None:
            template = "{key} in {option} takes true or false, not '{text}'."
            raise InputError(template, "set", code="not-true-or-false", key=key, text=text)
        return truth
    if _NUMBER.fullmatch(digits := text.removesuffix("%").strip()):
        number = Decimal(digits) / 100 if digits != text else Decimal(digits)
        if isinstance(like, float):
            return float(number)
        return int(number) if number == int(number) and not isinstance(like, Decimal) else number
    if isinstance(like, float | Decimal):
        template = "{key} in {option} takes a number, not '{text}'."
        raise InputError(template, "set", code="not-a-number", key=key, text=text)
    return {"true": True, "false": False, "none": None}.get(text.lower(), text)
