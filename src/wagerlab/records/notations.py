"""How players write down the results of games other than roulette: by name, as dice or as multipliers."""

import math
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain, pairwise
from typing import ClassVar, NamedTuple

from wagerlab.core.errors import InputError, did_you_mean
from wagerlab.core.messages import Note
from wagerlab.craps.dice import OFF, ROLLS, Roll, point_after, ways
from wagerlab.games.dice import Dice
from wagerlab.games.files.layouts import PayTable
from wagerlab.records.cells import listed, quote
from wagerlab.records.vocabulary import OF_MULTIPLIERS, OF_ROLLS, OTHER_NAMES, fold

Entries = tuple[str, ...]  # the results in a cell or a row, each as it is written
Rows = Sequence[tuple[int, Entries]]  # each with its place in the file
Where = Callable[[int], str]  # words a place, as "on line 3"

GAP = r"""[\s,;|()\[\]{}"'`*=>→、·•]"""
_RARE = 1e-4  # how seldom a true log draws the note that it is unlike its game, at most


class Meaning(NamedTuple):
    """The results of a log in the file's order, each in one spelling, and the `form` that they had."""

    results: list[str]
    form: str


class Notation(ABC):
    """One way to write results. A reader finds the entries with it, and it then says what they mean."""

    entry: re.Pattern[str]  # one result, and any gap before it
    wanted: str  # what a result looks like, as a sentence
    numeric = True  # whether a counter could pass for results
    column_words: ClassVar[frozenset[str]] = frozenset()  # which mark the column of results

    def entries(self, text: str) -> Entries | None:
        """Return the results in a text, or None unless it holds some and nothing else."""
        found, rest = self.scan(text)
        return found if found and not rest else None

    def scan(self, text: str) -> tuple[Entries, str]:
        """Return the results that a text starts with, and what follows them."""
        text, found, at = fold(text), list[str](), 0
        while match := self.entry.match(text, at):
            found += self._parts(match[1])
            at = match.end()
        return tuple(found), re.sub(rf"^(?:{GAP}|\.$)+", "", text[at:])

    def _parts(self, entry: str) -> Iterable[str]:
        return (entry,)

    def could_fill(self, entries: Sequence[str]) -> bool:
        """Tell whether a column of these entries looks like results."""
        return True

    def repeats(self, entries: Sequence[str]) -> bool:
        """Tell whether a column of these entries is too uniform for results, as a player's target is."""
        return False

    def unlike_dates(self, text: str) -> str:
        """Return a text with any result that could pass for a date spelled so that it cannot."""
        return text

    def is_half(self, entries: Sequence[str]) -> bool:
        """Tell whether a column of these entries needs another like it to make results."""
        return False

    def tells_most(self, entries: Sequence[str]) -> bool:
        """Tell whether a column of these entries is to be preferred to one with a summary of them."""
        return False

    def hint(self, piece: str) -> str:
        """Return a guess at what a piece that is no result stands for, as a sentence after a space."""
        return ""

    @abstractmethod
    def meaning(self, rows: Rows, where: Where) -> Meaning:
        """Return what the entries of a whole file stand for, or raise InputError."""

    @abstractmethod
    def draw_of(self, result: str) -> int:
        """Return a result's place in the `bins` of the game's layout."""

    @abstractmethod
    def tally(self, counts: Mapping[str, int]) -> Iterable[tuple[str, int, float]]:
        """Return some kinds of result, each with how often it came and with its chance."""

    def doubts(self, counts: Mapping[str, int]) -> list[Note]:
        """Return a note if some kind of result came far more or less often than the game allows."""
        total, kinds = sum(counts.values()), list(self.tally(counts))
        kind, hits, chance = max(kinds, key=lambda kind: _surprise(kind[1], total, kind[2]))
        if _surprise(hits, total, chance) < math.log(2 * len(kinds) / _RARE):
            return []
        text = (
            "The log is unlike the game: {kind} came {hits:,} times in {total:,}, where about {usual:,.0f} "
            "would. If results were left out or the wrong ones were read, the figures mislead."
        )
        return [Note("unlike-the-game", text, kind=kind, hits=hits, total=total, usual=total * chance)]


def _surprise(hits: int, total: int, chance: float) -> float:
    """Return Chernoff's exponent: a count so far from its mean has a chance under e to the minus this."""
    sides = (hits, chance), (total - hits, 1 - chance)
    return sum(count * math.log(count / (total * max(share, 1e-300))) for count, share in sides if count)


def _key(name: str) -> str:
    return re.sub(r"(?<=\w)[ _-]+(?=\w)", " ", re.sub("['’]", "", fold(name)))


class Names(Notation):
    """The names of a pay table's results, or their initials where those differ. Takes the table."""

    def __init__(self, table: PayTable) -> None:
        self._draws = {winning.pocket: draw for draw, winning in enumerate(table.bins)}
        self._table, own = table, {_key(name): name for name in table.pockets}
        initials = Counter(key[:1] for key in own)
        self._names = {
            key[0]: name for key, name in own.items() if key[:1].isalpha() and initials[key[0]] == 1
        }
        if len(self._names) < len(own) / 2:  # among many, a letter that happens to be free is no initial
            self._names = {}
        for marks, others in OTHER_NAMES.items():
            if own.keys() >= set(marks):
                self._names |= {other: own[name] for name in own for other in others.get(name, ())}
        self._names |= own
        self.numeric = any(map(str.isdecimal, own))
        longest_first = sorted(self._names, key=len, reverse=True)
        names = "|".join(re.escape(key).replace(r"\ ", "[ _-]+") for key in longest_first)
        letters = "".join(key for key in self._names if len(key) == 1 and key.isalpha())
        run = f"|[{letters}]+" if letters else ""
        self._has_scores, self._low_scores = own.keys() >= {"banker", "player"}, set[str]()
        score = r"(?:(?: ?|-)\(?\d(?: ?[-:] ?\d)?\)?)?" * self._has_scores
        gap = GAP if any(re.search(r"^[-+]|\d[-/]\d", name) for name in table.pockets) else rf"(?:{GAP}|[-/])"
        wins = "(?: (?:wins?|won))?" * self._names.keys().isdisjoint(("win", "wins", "won"))
        self.entry = re.compile(rf"{gap}*({names}{run}){wins}{score}(?!\w|[.:]\d)")
        self.wanted = f"The results of {table.name} are {listed(table.pockets)}."

    def scan(self, text: str) -> tuple[Entries, str]:
        """Return the results that a text starts with, and what follows them."""
        found, rest = super().scan(re.sub(r"(?<=\w)['’](?=\w)", "", text))
        if found and not rest and self._has_scores:
            self._low_scores.update(re.findall(r"[^\W\d][ (-]{0,2}[1-4](?!\d| ?[-:] ?\d)", text))
        return found, rest

    def doubts(self, counts: Mapping[str, int]) -> list[Note]:
        """Return a note too where a digit beside a hand could be the length of a streak."""
        text = "A digit beside a hand, as in B3, was taken for its score, and the hand counted once."
        cure = "If it means so many hands in a row, write them out, as in BBB."
        return [Note("digit-as-score", text, cure=cure)] * (len(self._low_scores) > 1) + super().doubts(
            counts
        )

    def _parts(self, entry: str) -> Iterable[str]:
        name = self._names.get(_key(entry))
        return (name,) if name else map(self._names.__getitem__, entry)

    def hint(self, piece: str) -> str:
        """Return the nearest name."""
        return did_you_mean(piece, self._table.pockets[:500])

    def meaning(self, rows: Rows, where: Where) -> Meaning:
        """Return the names, unless they are drawn as baccarat's big road, with a column for each streak."""
        top = rows[0][1]
        takes_turns = len(top) >= 10 and len(set(top)) == 2 and all(a != b for a, b in pairwise(top))
        if takes_turns and 1 < len(rows) < 15 and all(len(row) < len(top) for _, row in rows[1:]):
            text = "The first row takes turns and the others are shorter, like a road of streaks."
            raise InputError(text, code="a-road", cure="Write the results in the order that they came.")
        return Meaning([name for _, row in rows for name in row], "names")

    def draw_of(self, result: str) -> int:
        """Return a result's place, or refuse one that the game says never comes."""
        if result not in self._draws:
            text = "The log has {result}, which {name} gives a weight of 0."
            cure = "Give it a weight, or use another log."
            raise InputError(
                text, "game", code="impossible-pocket", cure=cure, result=result, name=self._table.name
            )
        return self._draws[result]

    def tally(self, counts: Mapping[str, int]) -> Iterable[tuple[str, int, float]]:
        """Return each result."""
        weights = self._table.chance.weights
        total = sum(weights)
        return ((f"'{n}'", counts.get(n, 0), weights[draw] / total) for n, draw in self._draws.items())


_DIE = "[1-6⚀-⚅]"
_TOTAL = "(?:1[0-2]|[2-9])"
_EVEN = "(?:10|[468])"
_FACES = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
_ENOUGH_DICE = 12  # so many totals are all under 7 once in 36,000 logs


class Rolls(Notation):
    """Rolls of two dice: `3-4`, `34` or `3 4`, or only their total. Its results are `3-4` and `7`."""

    entry = re.compile(
        rf"{GAP}*({_DIE}(?::| ?[-+/&x–] ?){_DIE}(?: out)?|[⚀-⚅] ?[⚀-⚅]"
        rf"|(?:hard|easy|[he]) ?{_EVEN}|{_EVEN} ?(?:hard|easy|[he])"
        rf"|yo(?: 11)?|(?:7|seven)[ -]?(?:out|o)|[1-6][1-6]|0?[1-9]|10)(?:\.0+)?(?![\w+/-]|[.:]\d)"
    )
    wanted = "A roll is two dice, as in 3-4, or their total from 2 to 12."
    column_words = OF_ROLLS

    def _parts(self, entry: str) -> Iterable[str]:
        numbers = re.findall(
            r"\d+", entry.translate(_FACES) if entry.isascii() else " ".join(entry).translate(_FACES)
        )
        if len(numbers) == 2:
            return ("-".join(numbers),)
        if entry.startswith("yo") or "o" in entry:
            return ("11=" if entry.startswith("yo") else "7=",)
        if "h" in entry:
            return (f"{int(numbers[0]) // 2}-{int(numbers[0]) // 2}",)
        return (f"{numbers[0]}=" if "e" in entry else str(int(entry)),)

    def unlike_dates(self, text: str) -> str:
        """Return a text without `7 out` and `3-4 out`, which are days in October in Portuguese."""
        return re.sub(rf"(?i)\b(7|{_DIE}-{_DIE})[ -]?out\b(?!\.? \d{{4}})", r"\1", text)

    def is_half(self, entries: Sequence[str]) -> bool:
        """Tell whether the entries are those of one die."""
        return set(entries) <= set("123456")

    def tells_most(self, entries: Sequence[str]) -> bool:
        """Tell whether the entries show both dice."""
        return all("-" in entry for entry in entries)

    def hint(self, piece: str) -> str:
        """Return what a spreadsheet does to a roll."""
        dated = re.search(
            r"\d{4}-0[1-6]-0[1-6]|\b0?[1-6][./]0?[1-6][./]\d\d|[1-6][-.] ?[^\W\d]{3}|[^\W\d]{3}-0?[1-6]",
            piece,
        )
        return " A spreadsheet turns 3-4 into a date, so give each die a column." * bool(dated)

    def meaning(self, rows: Rows, where: Where) -> Meaning:
        """Return the rolls. Bare numbers are all single dice, all pairs of digits or all totals."""
        rows = _without_totals(rows, where)
        written = Counter(entry for _, row in rows for entry in row)
        if self.is_half(list(written)) and (
            "1" in written or written.total() >= _ENOUGH_DICE or all(len(row) == 2 for _, row in rows)
        ):
            if odd := next((place for place, row in rows if len(row) % 2), None):
                text = "The numbers are those of single dice, but one {where} lacks its partner."
                cure = "Put both dice of a roll on one line, or name both columns, as in {option.column:2,3}."
                raise InputError(text, code="one-die", cure=cure, where=where(odd))
            return Meaning(
                [f"{a}-{b}" for _, r in rows for a, b in zip(r[::2], r[1::2], strict=True)], "dice"
            )
        bare = {entry: count for entry, count in written.items() if entry.isdecimal()}
        pairs = sum(count for entry, count in bare.items() if int(entry) > 12)
        in_digits = pairs > sum(count for entry, count in bare.items() if int(entry) <= 10)
        spelled = {
            entry: "-".join(entry.zfill(2)) if in_digits and entry in bare else entry.rstrip("=")
            for entry in written
        }
        if slips := {
            entry for entry, roll in spelled.items() if not re.fullmatch(f"{_DIE}-{_DIE}|{_TOTAL}", roll)
        }:
            place, slip = next((place, entry) for place, row in rows for entry in row if entry in slips)
            text = "{slip} {where} is no roll, where the others are {others}."
            others = "two dice, as in 34" if in_digits else "totals from 2 to 12 or dice as in 3-4"
            raise InputError(
                text,
                code="no-result",
                cure="Correct it or remove it.",
                slip=slip,
                where=where(place),
                others=others,
            )
        has_totals = any("-" not in roll for roll in spelled.values())
        return Meaning(
            [spelled[entry] for _, row in rows for entry in row], "totals" if has_totals else "dice"
        )

    def draw_of(self, result: str) -> int:
        """Return a roll's place among the 36. A total stands for a way to make it that is no hardway."""
        if "-" in result:
            return ROLLS.index(Roll(*map(int, result.split("-"))))
        return next(draw for draw, roll in enumerate(ROLLS) if roll.total == int(result))

    def tally(self, counts: Mapping[str, int]) -> Iterable[tuple[str, int, float]]:
        """Return each total."""
        for total in range(2, 13):
            hits = sum(count for roll, count in counts.items() if total_of(roll) == total)
            yield f"a total of {total}", hits, ways(total) / len(ROLLS)


def total_of(roll: str) -> int:
    """Return the total of a roll that is written `3-4` or `7`."""
    return sum(map(int, roll.rstrip("=").split("-")))


def _without_totals(rows: Rows, where: Where) -> Rows:
    """Leave out a total that stands beside its dice, as in `3 4 7` or `7 (3-4)`, if most rows have one."""

    def dice(row: Entries) -> Entries | None:
        for total, rest in ((row[-1], row[:-1]), (row[0], row[1:])):
            joined = "-".join(rest[0] if len(rest) == 1 and len(rest[0]) == 2 else rest)
            if (
                "-" not in total
                and re.fullmatch(f"{_DIE}-{_DIE}", joined)
                and total_of(joined) == total_of(total)
            ):
                return (joined,)
        return None

    found = {row: dice(row) for row in {row for _, row in rows}}
    if 2 * sum(bool(found[row]) for _, row in rows) <= len(rows):
        return rows
    if wrong := next(((place, row) for place, row in rows if len(row) > 1 and not found[row]), None):
        text = "The dice {where} do not make the total beside them: {row}."
        cure = "Correct it or remove it."
        raise InputError(
            text, code="no-result", cure=cure, where=where(wrong[0]), row=quote(" ".join(wrong[1]))
        )
    return [(place, found[row] or row) for place, row in rows]


def line_decisions(rolls: Iterable[str]) -> list[str]:
    """Return how the line bets of `craps` are decided on rolls that start with a come-out roll."""
    decisions, point = [], OFF
    for total in map(total_of, rolls):
        before, point = point, point_after(point, Roll(total // 2, total - total // 2))
        if point == OFF:
            passes = total == before or (before == OFF and total in (7, 11))
            decisions.append("pass" if passes else "twelve" if total == 12 else "dont-pass")
    return decisions


_AMOUNT = (
    r"[1-9]\d{0,2}(?:(?:,\d{3})+\.|(?:\.\d{3})+,)\d\d?(?![.,]?\d)"
    r"|(?<!,)[1-9]\d{0,2},\d{3}(?![.,]?\d)|\d{1,15}(?:\.\d{1,30}|,\d\d?(?![.,]\d))?"
)
_ROLL_STEP = Decimal("0.01")


class Multipliers(Notation):
    """The multipliers of crash or limbo. Takes the layout, and whether bare numbers are rolls to 100."""

    entry = re.compile(rf"{GAP}*([x×]? ?(?:{_AMOUNT})(?: ?[x×](?!\d))?)(?![\w/%$€£-]|[.:]\d)")
    column_words = OF_MULTIPLIERS | {"result", "results"}  # "multiplier" may be the player's target

    def __init__(self, layout: Dice, has_rolls: bool) -> None:
        self._layout, self._has_rolls = layout, has_rolls
        self.wanted = "A result is the multiplier that was reached, as in 2.35x"
        self.wanted += ", or a roll from 0 to 100." if has_rolls else "."

    def _parts(self, entry: str) -> Iterable[str]:
        number = entry.strip("x× ")
        return (re.sub(r"[.,](?=.*[.,])|,(?=\d{3}$)", "", number) + "x" * (number != entry.strip()),)

    def could_fill(self, entries: Sequence[str]) -> bool:
        """Tell whether the entries are more than whole numbers, such as a count of players."""
        return 2 * sum(map(str.isdecimal, entries)) <= len(entries)

    def repeats(self, entries: Sequence[str]) -> bool:
        """Tell whether a few multipliers make up the entries."""
        return len(entries) > 2 and 2 * len(set(entries)) <= min(len(entries), 20)

    def meaning(self, rows: Rows, where: Where) -> Meaning:
        """Return the multipliers, each with its x, or the rolls."""
        if sum(len(row) == 1 for _, row in rows) >= max(3, 0.9 * len(rows) - 1):
            rows = [
                (place, row if len(row) == 1 else _in_thousands(row, where(place))) for place, row in rows
            ]
        written = dict.fromkeys(chain.from_iterable(row for _, row in rows))
        if len(written) > 3 and list(written) == [str(at + 1) for at in range(len(written))]:
            raise InputError(
                "The numbers only count the rows. {wanted}", code="no-result", wanted=self.wanted
            )
        with_comma = next((entry for entry in written if "," in entry), None)
        if with_comma and any("." in entry for entry in written):
            text = "{entry} could be one result or two, as others have a decimal point."
            cure = "Write it with a point, or put a space after the comma."
            raise InputError(text, code="no-result", cure=cure, entry=with_comma)
        rolls = self._has_rolls and not any(entry.endswith("x") for entry in written)
        numbers = {entry: Decimal(entry.rstrip("x").replace(",", ".")) for entry in written}
        if slips := {entry for entry, n in numbers.items() if (n > 100 if rolls else 0 < n < 1)}:
            place, slip = next((place, entry) for place, row in rows for entry in row if entry in slips)
            if rolls:
                text, cure = "is no roll from 0 to 100.", "If these are multipliers, use {option.game:limbo}."
            else:
                text, cure = "is under 1x.", "If these are rolls from 0 to 100, use {option.game:dice}."
            raise InputError(
                "{slip} {where} " + text, code="no-result", cure=cure, slip=slip, where=where(place)
            )
        spelled = {entry: f"{number:f}" + "x" * (not rolls) for entry, number in numbers.items()}
        return Meaning([spelled[e] for _, row in rows for e in row], "rolls" if rolls else "multipliers")

    def reached(self, result: str) -> Fraction:
        """Return the highest multiple that a result pays. A bet on 49.5% wins on the rolls up to 49.49."""
        if result.endswith("x"):
            return Fraction(result[:-1])
        step = min(_ROLL_STEP, Decimal(1).scaleb(-len(result.partition(".")[2])))
        return 100 * (1 - self._layout.edge) / Fraction(Decimal(result) + step)

    def draw_of(self, result: str) -> int:
        """Return the place of the range that a result is in."""
        return self._layout.draw_of(self.reached(result))

    def tally(self, counts: Mapping[str, int]) -> Iterable[tuple[str, int, float]]:
        """Return the results that reach a few multiples."""
        reached = [(float(self.reached(result)), count) for result, count in counts.items()]
        for least in (1.5, 2, 10):
            hits = sum(count for multiple, count in reached if multiple >= least)
            yield f"{least}x or more", hits, float(1 - self._layout.edge) / least


def _in_thousands(row: Entries, where: str) -> Entries:
    """Return the one number of a row such as `1 204,50`, in a log whose other rows have one."""
    if not re.fullmatch(r"[1-9]\d{0,2}( \d{3})+([.,]\d+)?x?", " ".join(row)):
        text = "There are several numbers {where}, where the others have one: {row}."
        cure = "Correct it or remove it."
        raise InputError(text, code="no-result", cure=cure, where=where, row=quote(" ".join(row)))
    return ("".join(row),)
