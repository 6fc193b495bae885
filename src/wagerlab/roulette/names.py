"""Bets by name, as people write them: `1st 12`, `17/20`, `rouge`, `neighbors 17`."""

import re
import unicodedata
from functools import lru_cache

from wagerlab.core.errors import InvalidBet, did_you_mean
from wagerlab.roulette.layout import ODDS, Layout
from wagerlab.roulette.outcome import ZEROS, Outcome

# The positions of a bet, each with its number of chips.
Chips = tuple[tuple[Outcome, int], ...]

CALL_BETS = {
    "voisins": "0-2-3 0-2-3 25-26-28-29 25-26-28-29 4-7 12-15 18-21 19-22 32-35",
    "tiers": "5-8 10-11 13-16 23-24 27-30 33-36",
    "orphelins": "1 6-9 14-17 17-20 31-34",
    "jeu zero": "0-3 12-15 26 32-35",
}
BY_LOWEST = ("street", "corner", "line")  # may be named by their lowest number, as in `corner 17`
_SPELLINGS = {
    "red": "rouge, rot, rojo, rosso, reds",
    "black": "noir, schwarz, negro, nero, blacks",
    "odd": "impair, odds",
    "even": "pair, evens",
    "low": "manque, lows, first half, 1st half, first 18, 1st 18",
    "high": "passe, highs, second half, 2nd half, second 18, 2nd 18",
    "top line": "topline, five number, five numbers, first five",
    "0-1-2-3": "first four",
    "0": "zero",
    "00": "double zero",
    "000": "triple zero",
    "voisins": "voisins du zero, voisins de zero, grand series, neighbours of zero",
    "tiers": "tier, tiers du cylindre, small series",
    "orphelins": "orphans, orphelins a cheval",
    "jeu zero": "jeu 0, zero game, zero spiel, zerospiel",
}
_WHOLE_NAMES = {other: name for name, others in _SPELLINGS.items() for other in others.split(", ")}
_REWRITES = (
    (r"\bneighbou?rs?\b", "neighbours"),
    (r"\b(finales?|finals?)\b", "finale"),
    (r"\b((six|6) ?line|sixain|double street)\b", "line"),
    (r"\b(straight up|plein|number|single)\b(?= ?\d)", "straight"),
    (r"\bcheval\b(?= ?\d)", "split"),
    (r"\b(square|carre)\b", "corner"),
    (r"\bcol\b", "column"),
    (r"\bdoz\b", "dozen"),
    (r"^(\d+) (?:and (?:the |its )?)?neighbours$", r"neighbours \1"),
    (r"^neighbours of (?=[1-9])", "neighbours "),
    (r"(?<=\d) ?to (?=\d)", " to "),
    (r"(?<=\d) (?:and|&) (?=\d)", " "),
    (r"(?<=st|nd|rd|le) (12|twelve)$", " dozen"),
    (r"^(?:1st|first) (dozen|column)$", r"\1 1"),
    (r"^(?:2nd|second|middle) (dozen|column)$", r"\1 2"),
    (r"^(?:3rd|third) (dozen|column)$", r"\1 3"),
)
_NUMBERED = re.compile(r"(?:(straight|split|street|trio|corner|line|basket) )?(\d+ to \d+|\d+(?:[- ]\d+)*)")
_LONGEST_NAME = 100


@lru_cache(maxsize=4096)
def chips_of(layout: Layout, name: str) -> Chips:
    """Return the chips that a named bet puts down: one for a position, several for a call bet."""
    if own := layout.own_chips(name):
        return own
    text = tidy(name)
    named = _by_name(layout)
    if text in named:
        return ((named[text], 1),)
    if text == "basket" and layout.wheel in ("american", "european"):
        return chips_of(layout, "top line" if layout.wheel == "american" else "0-1-2-3")
    if text in CALL_BETS:
        return _sector(layout, text)
    if match := re.fullmatch(r"neighbours (\d{1,3})(?: (\d+))?", text):
        each_side, most = int(match[2] or 2), (len(layout.pockets) - 1) // 2
        if not 1 <= each_side <= most:
            template = "'{name}': take from 1 to {most} neighbours on each side."
            raise InvalidBet(template, code="too-many-neighbours", name=name, most=most)
        return _straights(layout, layout.neighbours(_pocket(layout, match[1]), each_side))
    if match := re.fullmatch(r"finale (\d)", text):
        return _straights(layout, [str(n) for n in range(int(match[1]), 37, 10) if str(n) in layout.bin_of])
    if text == "2 to 1":
        template = "'{name}' is written on all three columns. Say which, such as 'column 1'."
        raise InvalidBet(template, code="which-column", name=name)
    if match := _NUMBERED.fullmatch(text):
        return ((_position(layout, name, match[1], match[2]), 1),)
    if text in ("top line", "green", "basket"):
        template = "The {wheel} layout has no '{name}' bet."
        cure = "{command.bets} lists its bets."
        raise InvalidBet(template, code="not-on-layout", cure=cure, wheel=layout.wheel, name=text)
    hint = did_you_mean(text, [*named, *CALL_BETS, *_WHOLE_NAMES, "neighbours 17 2", "finale 7"])
    raise InvalidBet(
        "'{name}' is not a bet.{hint}",
        code="not-a-bet",
        cure=() if hint else "{command.bets} lists them.",
        name=name[:_LONGEST_NAME],
        hint=hint,
    )


@lru_cache(maxsize=4096)
def outcome_of(layout: Layout, name: str) -> Outcome:
    """Return the one position with that name."""
    chips = chips_of(layout, name)
    if len(chips) > 1:
        text = "'{name}' is a call bet of several chips. Use table.place({name!r}, amount)."
        raise InvalidBet(text, code="call-bet", name=name)
    return chips[0][0]


def is_bet(layout: Layout, name: str) -> bool:
    """Tell whether a layout has a bet of that name."""
    try:
        return bool(chips_of(layout, name))
    except InvalidBet:
        return False


def tidy(name: str) -> str:
    """Return a bet's name in lower case and in its main spelling."""
    if len(name) > _LONGEST_NAME:
        raise InvalidBet("'{name}...' is too long to be a bet.", code="name-too-long", name=name[:20])
    text = "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(c))
    text = re.sub(r"(?<=\d)\s*[-/‐–—−]\s*(?=\d)", "-", text)
    text = re.sub(r"(?<=\d)\s*,(?=\s*\d)", " ", text)
    text = re.sub(r"(?<=[a-z])[-_](?=\w)|(?<=[a-z])(?=\d)", " ", text)
    text = " ".join(text.split())
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return _WHOLE_NAMES.get(text, text)


@lru_cache(maxsize=64)
def _by_name(layout: Layout) -> dict[str, Outcome]:
    return {outcome.name.lower(): outcome for outcome in layout.covers}


@lru_cache(maxsize=64)
def _by_cover(layout: Layout) -> dict[frozenset[str], Outcome]:
    return {cover: outcome for outcome, cover in layout.covers.items()}


def _pocket(layout: Layout, number: str) -> str:
    pocket = number if number in ZEROS else number.lstrip("0")
    if pocket not in layout.bin_of:
        text = "The {wheel} wheel has no pocket {number}."
        raise InvalidBet(text, code="no-such-pocket", wheel=layout.wheel, number=number)
    return pocket


def _straights(layout: Layout, pockets: list[str]) -> Chips:
    return tuple((_by_name(layout)[pocket], 1) for pocket in pockets)


def _sector(layout: Layout, name: str) -> Chips:
    covers = [frozenset(position.split("-")) for position in CALL_BETS[name].split()]
    if layout.wheel == "american" or not all(cover in _by_cover(layout) for cover in covers):
        text = "'{name}' is a sector of the european wheel; the {wheel} wheel has none."
        raise InvalidBet(text, code="no-such-sector", name=name, wheel=layout.wheel)
    return tuple((_by_cover(layout)[cover], covers.count(cover)) for cover in dict.fromkeys(covers))


def _position(layout: Layout, name: str, kind: str | None, numbers: str) -> Outcome:
    """Return the position that covers just these numbers, or the run from the first to the second.

    `1-18` may be either, `1 to 18` is a run, and `1 18` (as `1, 18` is tidied) is two numbers.
    """
    pockets = [_pocket(layout, number) for number in re.findall(r"\d+", numbers)]
    if kind in BY_LOWEST and len(pockets) == 1:
        return _by_lowest(layout, name, kind, pockets[0])
    covers = [frozenset(pockets)] if len(set(pockets)) == len(pockets) and "to" not in numbers else []
    if len(pockets) == 2 and not set(pockets) & set(ZEROS) and (kind or "-" in numbers or "to" in numbers):
        first, last = sorted(map(int, pockets))
        if first < last:
            covers.append(frozenset(map(str, range(first, last + 1))))
        if kind == "corner" and last - first == 4:
            covers.append(frozenset(map(str, (first, first + 1, last - 1, last))))
    found = [_by_cover(layout)[cover] for cover in covers if cover in _by_cover(layout)]
    for outcome in found:
        if kind not in ODDS or outcome.usual_odds == ODDS[kind]:
            return outcome
    if found:
        text = "'{name}' is not a {kind}. Did you mean '{meant}'?"
        raise InvalidBet(text, code="wrong-kind", name=name, kind=kind, meant=found[0].name.lower())
    text = "'{name}' is not a bet: those numbers do not touch on the {wheel} layout."
    raise InvalidBet(text, code="numbers-apart", name=name, wheel=layout.wheel)


def _by_lowest(layout: Layout, name: str, kind: str, pocket: str) -> Outcome:
    """Return the street, corner or line that starts at a number."""
    covers = {o: c for o, c in layout.covers.items() if layout.kinds[o] == kind and c.isdisjoint(ZEROS)}
    for outcome, cover in covers.items():
        if min(cover, key=int) == pocket:
            return outcome
    example = next((outcome for outcome, cover in covers.items() if pocket in cover), next(iter(covers)))
    text = "'{name}' is not a bet: no {kind} has {number} as its lowest number. Did you mean '{meant}'?"
    raise InvalidBet(text, code="not-lowest", name=name, kind=kind, number=pocket, meant=example.name.lower())
