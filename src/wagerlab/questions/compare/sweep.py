"""Reading `--vary`: the options and parameters to sweep, and the values of each."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice
from numbers import Integral, Real

from wagerlab.core.errors import InputError
from wagerlab.games.files import states_game
from wagerlab.games.house import typed

MOST_CELLS = 10_000

Vary = Mapping[str, object] | Iterable[str] | str | None

_NUMBER = r"-?(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})"
_RANGE = re.compile(
    rf"(\+?)({_NUMBER})(%?)\s*\.\.\s*\+?({_NUMBER})(%?)(?:\s*(?::|by|step)\s*\+?({_NUMBER})(%?))?"
)
_THOUSANDS = re.compile(
    r"\d,0\d\d\b|\d,\d{3}, \+?\d{1,3},\d{3}|\b\d{3}, ?\+?\d{1,2},\d{3}\b"
)  # as in 500,1,500
_OUTER_COMMA = re.compile(r"(?<=[\])])\s*,")


def read_vary(vary: Vary, lists: Collection[str] = ()) -> dict[str, list[object]]:
    """Return the values of each key, in the order given. `lists` names the keys whose values are lists."""
    pairs = [(_key(key), values) for key, values in _pairs(vary)]
    keys = [key for key, _ in pairs]
    sweep: dict[str, list[object]] = {}
    for key, given in pairs:
        if isinstance(given, str):
            values = _lists(key, given, keys.count(key) > 1) if key in lists else _values(key, given)
        elif isinstance(given, Iterable) and not (key == "game" and isinstance(given, Mapping)):
            values = [_plain(value) for value in islice(given, MOST_CELLS + 1)]
        else:
            values = [given]
        if not values:
            text = "{option.vary} {key} has no values. Give some, as in unit=5,10,25."
            raise InputError(text, "vary", code="no-values", key=key)
        if key in lists and not all(isinstance(value, str | Iterable) for value in values):
            text = "Each value of {key} is a list, as in [[1, 2, 3], [1, 1, 1]]."
            raise InputError(text, "vary", code="not-lists", key=key)
        sweep.setdefault(key, []).extend(values)
    return sweep


def kept(vary: Vary) -> Vary:
    """Return `vary` with any iterators in it made lists, so that it can be read more than once."""
    if isinstance(vary, Mapping):
        return {k: list(islice(v, MOST_CELLS + 1)) if isinstance(v, Iterator) else v for k, v in vary.items()}
    return list(vary) if isinstance(vary, Iterator) else vary


def varied_games(vary: Vary) -> list[object]:
    """Return the games that are swept, as they were given, or none."""
    own = [{"game": values} for name, values in _pairs(vary) if _key(name) == "game"]
    return [value for part in own for value in read_vary(part)["game"]]


def shown(value: object, is_list: bool = False) -> object:
    """Return a value as JSON shows it: a typed number as a number, but +50 and 00 as they were typed."""
    if isinstance(value, str) and is_list:
        value = re.findall(r"[^\s,\[\]()]+", value)
    if isinstance(value, Mapping) and states_game(dict(value)):
        return str(value.get("name") or "your game")
    if isinstance(value, Mapping):  # of house rules
        return " ".join(f"{key}={typed(rule)}" for key, rule in value.items())
    if isinstance(value, list | tuple):
        return [shown(item) for item in value]
    if isinstance(value, str) and re.fullmatch(_NUMBER, value) and not re.match(r"0\d", value):
        value = Decimal(value)
    if isinstance(value, Decimal) and value.is_finite():
        return int(value) if value == int(value) else float(value)
    if isinstance(value, bool | None):
        return value
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isinstance(value, Real) and abs(float(value)) < float("inf") else str(value)


def too_many() -> InputError:
    """Return the error for a grid over the limit."""
    return InputError(
        "A comparison has at most {most_cells:,} cells: its systems times the values of each "
        "{option.vary}. Use fewer values or a larger step.",
        "vary",
        code="too-many-cells",
        most_cells=MOST_CELLS,
    )


def _key(typed: object) -> str:
    return str(typed).strip().lstrip("-").replace("-", "_")


def _pairs(vary: Vary) -> list[tuple[str, object]]:
    if vary is None or isinstance(vary, Mapping):
        return list((vary or {}).items())
    pairs: list[tuple[str, object]] = []
    for text in vary if isinstance(vary, Iterable) and not isinstance(vary, str) else [vary]:
        key, equals, values = str(text).partition("=")
        if not equals or not key.strip():
            template = "{option.vary} takes key=values, such as unit=5,10,25, not '{text}'."
            raise InputError(template, "vary", code="bad-sweep", text=text)
        pairs.append((key, values))
    return pairs


def _plain(value: object) -> object:
    """Return NumPy's numbers and arrays as Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def _split(text: str, mark: str) -> list[str]:
    return [piece.strip() for piece in text.split(mark) if piece.strip()]


def _values(key: str, text: str) -> list[object]:
    if key == "game":  # whose paths may have .. and brackets in them
        return list(_split(text, ";" if ";" in text else ","))
    if ";" in text:
        pieces = _split(text, ";")
    elif _OUTER_COMMA.search(text):
        pieces = _split(_OUTER_COMMA.sub(";", text), ";")
    elif _THOUSANDS.search(text):
        template = "{option.vary} {key}={text} is ambiguous: commas part the values. Write 1000, not 1,000."
        raise InputError(template, "vary", code="ambiguous-sweep", key=key, text=text)
    else:
        pieces = _split(text.strip().removeprefix("[").removesuffix("]"), ",")
    return [value for piece in pieces for value in (_range(key, piece) if ".." in piece else [piece])]


def _lists(key: str, text: str, repeated: bool) -> list[object]:
    """Return the lists in text such as [1,2],[3,4] or 1,2;3,4 or 1 2,3 4."""
    if re.search(r"[;\[(]", text):
        return list(_split(_OUTER_COMMA.sub(";", text), ";"))
    pieces = _split(text, ",")
    if len(pieces) < 2 or any(" " in piece for piece in pieces):
        return list(pieces)
    if repeated:
        return [text.strip()]
    raise InputError(
        "{option.vary} {key}={text} is ambiguous, as each value of {key} is a list. Put each in "
        "brackets: {option.vary} '{key}=[1,2,3],[1,1,1]'",
        "vary",
        code="ambiguous-sweep",
        key=key,
        text=text,
    )


def _range(key: str, text: str) -> list[str]:
    if not (match := _RANGE.fullmatch(text)):
        template = "{option.vary} {key}: write a range as 1..10, or 100..500:50, not '{text}'."
        raise InputError(template, "vary", code="bad-range", key=key, text=text)
    if match[7] and not (match[3] or match[5]):
        template = "{option.vary} {key}: in {text}, write % after the ends too, or not after the step."
        raise InputError(template, "vary", code="bad-range", key=key, text=text)
    first, last, step = Decimal(match[2]), Decimal(match[4]), abs(Decimal(match[6] or 1))
    if not step or (not match[6] and (last - first) % 1):
        template = "{option.vary} {key}: the range {text} needs a step above 0, as in 0.5..2:0.25."
        raise InputError(template, "vary", code="bad-range", key=key, text=text)
    steps = abs(last - first) / step
    if steps >= MOST_CELLS:
        raise too_many()
    step = step if last >= first else -step
    percent = match[3] or match[5]
    return [f"{match[1]}{first + at * step:f}{percent}" for at in range(int(steps) + 1)]
