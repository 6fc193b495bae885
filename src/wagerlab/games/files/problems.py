"""How the mistakes in a game file are reported, and the limits on its size."""

from wagerlab.core.toml.problems import FileError, FileKind
from wagerlab.games.files.numbers import QUOTE_THE_ODDS

MOST_RESULTS = 10_000  # and as many bets
LONGEST_NAME = 60
MOST_TIMES = 1000  # that a stake may grow to
_QUOTE_THE_ODDS = QUOTE_THE_ODDS.format(odds=35.5)


class GameFileError(FileError):
    """A game file with mistakes. Takes what to call the file and its `problems`."""

    option = "game"


GAME_FILE = FileKind(
    GameFileError,
    most_bytes=2_000_000,
    most_values=250_000,
    slips={
        r"^\[.*\w \w.*\]$": 'A name with spaces goes in quotes, as in [bets."any seven"].',
        r"^\[": "A part of the file starts with a line of its own, such as [results], [bets] or [pays].",
        r"= ?-?[\d.]+ ?(/|:|to) ?\d": 'A fraction or a ratio goes in quotes, as in "7/6" or "3:2".',
        r"= ?-?\.\d": "Put a 0 before the decimal point, as in 0.95.",
        r"^(?!.*= ?[^\W\d_]).*[{,] ?-?\d+\.\d+ ?=": _QUOTE_THE_ODDS,
        r"^[\w-]+ \w[^=]*=": 'A name with spaces goes in quotes, as in "any seven" = { 7 = 4 }.',
        r"[{,] ?[\w-]+[ /][\w /-]*\w ?=": 'A name with a space or a / goes in quotes, as in { "a b" = 30 }.',
        r"^[^[{]*= ?\d+[ ,-]+\d": "Write one number, with a decimal point and no commas, such as 1.5.",
        r"[$€£¥%]": "Write a plain number, with no sign for money or per cent.",
        r"[=[] ?(?!true\b|false\b|_\b)[^\W\d]": 'Text goes in quotes, as in base = "european". A push is 0.',
    },
    repeats={r"pays(\.[^.]+){3}": _QUOTE_THE_ODDS},
)
