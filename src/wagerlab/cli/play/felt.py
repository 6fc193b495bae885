"""The roulette layout as text."""

from wagerlab.cli.play.dialogue import Part
from wagerlab.roulette.layout import Layout, colour
from wagerlab.roulette.outcome import ZEROS

_STYLES = {"red": "bold white on red", "black": "bold white on black", "green": "bold white on green"}
_CELL = 5
_MARGIN = " " * _CELL
_WIDE = 76  # columns that the layout needs when it lies on its side


def pocket(number: str) -> Part:
    """Return a pocket with its colour in words, as `17 black`."""
    return f"{number} {colour(number)}", _STYLES[colour(number)]


def marked(number: str) -> tuple[str, str]:
    """Return a pocket with the letter of its colour, as `17b`, so that it reads without colours too."""
    return number + ("" if number in ZEROS else colour(number)[0]), _STYLES[colour(number)]


def felt(layout: Layout, width: int | None) -> list[list[Part]]:
    """Return the lines of the layout: on its side, or upright on a narrow terminal."""
    zeros = [zero for zero in ZEROS if zero in layout.bin_of]
    return _upright(zeros) if width and width < _WIDE else _sideways(zeros)


def _cell(number: int | str) -> list[Part]:
    text, style = marked(str(number))
    return [(f"{text:>3} ", style), " "]


def _sideways(zeros: list[str]) -> list[list[Part]]:
    beside = {1: ["", "0", ""], 2: ["00", "", "0"]}.get(len(zeros), zeros[::-1] or [""] * 3)
    lines = []
    for column, zero in zip((3, 2, 1), beside, strict=True):
        cells = [part for number in range(column, 37, 3) for part in _cell(number)]
        lines.append([*(_cell(zero) if zero else [_MARGIN]), *cells, f" column {column}"])
    for names in (["dozen 1", "dozen 2", "dozen 3"], ["low", "even", "red", "black", "odd", "high"]):
        span = 12 * _CELL // len(names)
        lines.append([_MARGIN, " ".join(f"[{name:^{span - 3}}]" for name in names)])
    return lines


def _upright(zeros: list[str]) -> list[list[Part]]:
    lines = [[part for zero in zeros for part in _cell(zero)]] if zeros else []
    for first in range(1, 37, 3):
        dozen = f" dozen {first // 12 + 1}" if first % 12 == 1 else ""
        lines.append([*(part for number in range(first, first + 3) for part in _cell(number)), dozen])
    return [*lines, ["column 1, 2 and 3, from the left"], ["low even red black odd high"]]
