"""The positions on the layout, and their names as people write them."""

import re
from typing import NamedTuple

from wagerlab.core.messages import Note
from wagerlab.craps.dice import POINTS

LINES = ("pass", "dont-pass", "come", "dont-come")  # the bets that get a point, and then stay
HARDWAYS = (4, 6, 8, 10)


class Position(NamedTuple):
    """A place for chips. A line or come bet, and its odds, have no `number` until the bet has a point."""

    kind: str
    number: int = 0

    @property
    def line(self) -> str | None:
        """The line or come bet that it is, or that it is the odds on."""
        return line if (line := self.kind.removesuffix(" odds")) in LINES else None

    @property
    def is_odds(self) -> bool:
        """Whether it is the odds behind a line or come bet."""
        return self.kind.endswith(" odds")

    def __str__(self) -> str:
        number = f"({self.number})" if self.line else self.number
        return f"{self.kind} {number}" if self.number else self.kind


# All that a player can ask for, and where a line bet and its odds stand once it has a point.
NAMED = (
    *(Position(line) for line in LINES),
    *(Position(f"{line} odds") for line in LINES),
    *(Position(kind, number) for kind in ("place", "buy", "lay") for number in POINTS),
    *(Position("hard", number) for number in HARDWAYS),
    *map(Position, ("field", "any 7", "any craps", "2", "3", "11", "12")),
)
ON_A_POINT = tuple(Position(named.kind, number) for named in NAMED if named.line for number in POINTS)

_SEVERAL = {"inside": (5, 6, 8, 9), "across": POINTS}  # place bets
_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
_REWRITES = (
    (r"['’`]|\b(the|bets?)\b", ""),
    (r"[\s_-]+", " "),
    (r"(?<=[a-z])(?=\d)", " "),
    (r"^ | $", ""),
    *((rf"\b{word}\b", str(number)) for number, word in enumerate(_NUMBERS.split(), 2)),
    (r"\b(do not|dont) ?", "dont-"),
    (r"pass ?line|^line\b", "pass"),
    (r"^dc\b", "dont-come"),
    (r"^dp\b", "dont-pass"),
    (r"^odds (?:on|behind) (.+)", r"\1 odds"),
    (r"^hard ?ways? ", "hard "),
    (r"^place (inside|across)$", r"\1"),
    (r"^(place|buy|lay) on ", r"\1 "),
    (r"^(yo( 11| leven)?)$", "11"),
    (r"^(7|big red)$", "any 7"),
    (r"^craps$", "any craps"),
    (r"^(aces|snake ?eyes)$", "2"),
    (r"^ace deuce$", "3"),
    (r"^(box ?cars|midnight)$", "12"),
)


def spelling(name: str) -> str:
    """Return a name in its one spelling, so that `Don't Pass Line` is `dont-pass` and `yo` is `11`."""
    text = name[:100].lower()
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text


def on_each(name: str) -> list[Note]:
    """Return a note if a name is that of several place bets, whose total is what a dealer would be told."""
    if (text := spelling(name)) not in _SEVERAL:
        return []
    said = "{bet} puts its whole amount on each of {count} numbers, so a bet of 22 is {total} in all."
    cure = (
        'If you meant the total, as in a dealer\'s "22 inside", list the place bets with their own amounts.'
    )
    count = len(_SEVERAL[text])
    return [Note("on-each-number", said, cure=cure, bet=text, count=count, total=22 * count)]


def positions_of(name: str) -> tuple[Position, ...]:
    """Return the positions that a name puts chips on, or none if it is no bet."""
    if (text := spelling(name)) in _SEVERAL:
        return tuple(Position("place", number) for number in _SEVERAL[text])
    return tuple(position for position in NAMED if str(position) == text)
