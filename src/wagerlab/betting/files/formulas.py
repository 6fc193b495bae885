"""Reading the quantities and conditions of a system file, such as `cycle profit >= 20`.

The text is parsed into a tree and never run as code.
"""

import re
from collections.abc import Callable
from typing import NoReturn

from wagerlab.betting.files.vocabulary import (
    CONDITIONS,
    CRAPS_CONDITIONS,
    CRAPS_QUANTITIES,
    FUNCTIONS,
    HIDDEN_BY_OWN,
    QUANTITIES,
    Vocabulary,
    name_key,
)
from wagerlab.betting.rules.arithmetic import COMPARISONS
from wagerlab.betting.rules.definition import LONGEST_WINDOW, OF_OWN_BETS, Formula
from wagerlab.core.messages import Message
from wagerlab.core.toml.problems import Mistakes, as_message, quoted
from wagerlab.craps.bets import positions_of
from wagerlab.craps.payout import takes_several_rolls

LONGEST_FORMULA, MOST_PARENTHESES, MOST_IN_A_CHAIN = 2_000, 20, 100

_SIGNS = str.maketrans("×÷−–", "*/--")
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "=>": ">=", "=<": "<="}
_COMPARISON = r"<=|>=|==|!=|<>|=>|=<|[<>=≤≥≠]"
_JOINING = r"(?:and|or)\b"
_NAME = rf"(?!{_JOINING})[^\W\d]\w*(?:\s+(?!{_JOINING})\w+)*"
_BEFORE_BETS = ("hit", "miss", *OF_OWN_BETS)
_YES_OR_NO = {*CONDITIONS, *CRAPS_CONDITIONS, *COMPARISONS, "came", *OF_OWN_BETS, "and", "or", "not"}
_OF_CRAPS = {word: word for word in (*CRAPS_CONDITIONS, *CRAPS_QUANTITIES)}
_OF_CRAPS |= {"point is on": "point on", "point is off": "point off", "come out": "point off"}
_OF_CRAPS |= {"7 out": "seven out", "rolls": "spins"}
_MONEY = ("net", "bankroll", "start", "profit", "cycle profit", "drawdown", "wagered", "peak")
_UNKNOWN = Formula("unknown")  # stands in for a misspelt name, so that the rest is still checked
_STRAY = (
    (r"%\s*\d", "There is no remainder. To act on every second loss, count the losses in a counter."),
    (
        r"(loss(es)?|wins?|hits|misses)\b",
        "To test a run of results, write loss streak >= 2 or win streak >= 2.",
    ),
    (r"of\b", "Write a share as a product, such as start * 15%."),
    (r"%", "A percent sign follows a number, as in start * 15%."),
    (r"[$€£¥]", "Money is in units: write a plain number."),
    (r",", "Decimals take a point, and a number has no commas in it. Join conditions with the word and."),
    (r"&|\|", "Join conditions with the words and, or and not."),
    (r"\)", "This parenthesis was never opened."),
    (r"\^", "There are no powers. To double after each loss, use the action multiply = 2."),
    (r"x\b|[\w(]", "Something is missing here, such as * for times, a comparison, or the word and."),
)


def read_amount(written: float | str, words: Vocabulary) -> Formula:
    """Return the tree of a plain number or of a quantity in quotes, or raise Mistakes."""
    if isinstance(written, str):
        return _Parser(written, words).whole(condition=False)
    return Formula.number(written)


def read_condition(text: str, words: Vocabulary) -> Formula:
    """Return the tree of a condition, or raise Mistakes."""
    return _Parser(text, words).whole(condition=True)


def read_changed(name: str, words: Vocabulary) -> Formula | None:
    """Return what an action's key names, such as `stake` or `rung of losers`, if a rule can change that."""
    key = name_key(name)
    if key in words.counters:
        return Formula("own" if key in words.each else "counter", value=words.counters.index(key))
    if key in ("stake", "step"):
        return Formula(key)
    if not (counter := _counter_before_of(key, words)):
        return None
    at, which = words.counters.index(counter), key.removeprefix(f"{counter} of ")
    if which in ("winners", "losers") and which not in words.picks:
        return Formula(which, value=at)
    return Formula("of", value=at, bets=tuple(map(words.bet, alternatives(_after_of(name, counter)))))


def alternatives(key: str) -> list[str]:
    """Return the names in a key such as "1 or 4 or 7"."""
    return [name.strip() for name in re.split(r"\bor\b", key, flags=re.IGNORECASE)]


def _counter_before_of(key: str, words: Vocabulary) -> str | None:
    return max((name for name in words.each if f"{key} ".startswith(f"{name} of ")), key=len, default=None)


def _after_of(text: str, counter: str) -> str:
    return re.split(r"[\s_]+", f"{text.strip()} ", maxsplit=len(counter.split()) + 1)[-1].strip()


def _depth(formula: Formula) -> int:
    return 1 + max(map(_depth, formula.args), default=0)


class _Parser:
    """Recursive descent. From loosest to tightest: or, and, not, comparisons, + and -, * and /."""

    def __init__(self, text: str, words: Vocabulary) -> None:
        self.written, self.text, self.words = text, text.translate(_SIGNS), words
        self.at = self.open = 0
        self.mistakes: list[Message] = []

    def whole(self, condition: bool) -> Formula:
        if len(self.text) > LONGEST_FORMULA:
            text = "This is longer than the limit of {most:,} characters."
            raise Mistakes([Message("too-long", text, most=LONGEST_FORMULA)])
        if not self.text.strip():
            raise Mistakes([Message("empty", "This must not be empty.")])
        formula = self._either()
        if self._here() < len(self.text):
            self._stray()
        self._require(formula, condition, 0)
        if self.mistakes:
            raise Mistakes(self.mistakes)
        return formula

    def _either(self) -> Formula:
        return self._joined("or", lambda: self._joined("and", self._negation))

    def _joined(self, word: str, part: Callable[[], Formula]) -> Formula:
        parts = [(self._here(), part())]
        while self._take(rf"{word}\b"):
            if parts[-1][1].bets and parts[-1][1].op in ("came", "not") and self._sees_only_a_bet():
                cure = "hit 1 or hit 4, or hit (1 or 4). For neither, write miss (1 or 4)"
                self._fail(self._here(), f"Write hit or miss before each bet, as in {cure}.")
            parts.append((self._here(), part()))
        if len(parts) == 1:
            return parts[0][1]
        for start, formula in parts:
            self._require(formula, True, start)
        return Formula(word, tuple(formula for _, formula in parts))

    def _sees_only_a_bet(self) -> bool:
        """Tell whether what comes next is a bet's name where a condition should be."""
        text = re.split(rf"\b{_JOINING}|\)", self.text[self._here() :], maxsplit=1, flags=re.IGNORECASE)[0]
        return self._is_a_bet(text.strip())

    def _is_a_bet(self, name: str) -> bool:
        try:
            return self.words.complete and bool(self.words.watched(name))
        except ValueError:
            return False

    def _negation(self) -> Formula:
        nots = 0
        while self._take(r"not\b"):
            nots += 1
        start, formula = self._here(), self._comparison()
        if nots:
            self._require(formula, True, start)
        return Formula("not", (formula,)) if nots % 2 else formula

    def _comparison(self) -> Formula:
        start, left = self._here(), self._sum()
        if not (sign := self._take(_COMPARISON)):
            return left
        right = self._quantity(self._sum)
        self._require(left, False, start)
        sides = self.text[start : self.at].split(sign, 1)
        for side, other in zip(sides, (right, left), strict=True):
            if other.op in _MONEY and re.fullmatch(r"[-\s\d.]+%\s*", side):
                self._note(start, "Say what this is a share of, as in start * 15%.")
        if self._sees(_COMPARISON):
            self._fail(self._here(), "Compare two things at a time, as in 1 < step and step < 5.")
        return Formula(_SPELLINGS.get(sign, sign), (left, right))

    def _sum(self) -> Formula:
        return self._chain(r"[-+]", lambda: self._chain(r"[*/]", self._signed))

    def _chain(self, signs: str, part: Callable[[], Formula]) -> Formula:
        start, formula = self._here(), part()
        while sign := self._take(signs):
            self._require(formula, False, start)
            formula = Formula(sign, (formula, self._quantity(part)))
            if _depth(formula) > MOST_IN_A_CHAIN:
                self._fail(
                    start, f"This has more than {MOST_IN_A_CHAIN} steps. Keep a part of it in a counter."
                )
        return formula

    def _signed(self) -> Formula:
        if not (signs := self._take(r"[-+][-+\s]*")):
            return self._atom()
        formula = self._quantity(self._atom)
        if not signs.count("-") % 2:
            return formula
        return (
            Formula.number(-formula.value)
            if formula.op == "number"
            else Formula("-", (Formula.number(0), formula))
        )

    def _atom(self) -> Formula:
        start = self._here()
        if self._sees(r"\("):
            self._open()
            formula = self._either()
            self._close(start)
            return formula
        if word := self._word_of_craps():
            return Formula(word)
        if digits := self._take(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:\s*%(?!\s*[\d(]))?"):
            return self._number(digits, start)
        if function := self._take(rf"(?:{'|'.join(FUNCTIONS)})(?=\s*\()"):
            return self._call(function.lower(), start)
        if name := self._take(_NAME):
            return self._name(name, start)
        if start == len(self.text) or self._sees(rf"{_JOINING}|{_COMPARISON}|[*/,)]"):
            self._fail(start, "A number or a name is missing here.")
        self._stray()

    def _word_of_craps(self) -> str | None:
        """Read a quantity or a condition of the craps table, unless the file has its own of that name."""
        start, words = self._here(), self.words
        written = self._take(rf"(?:don['’]?t[-\s]|(?:seven|7|come|new|point)[-\s])?{_NAME}")
        key = name_key(re.sub("['’]", "", written).replace("-", " "))
        word = _OF_CRAPS.get(key.replace("dont ", "dont-"))
        is_own = {key, *key.split()[: "-" in written]} & {*words.counters, *words.picks, *words.later}
        if not word or is_own or not (words.has_point or (words.complete and word != "spins")):
            self.at = start
            return None
        if not words.has_point:
            text, cure = "'{name}' is a word of the craps table.", "It needs {option.game:craps-table}."
            self._note(start, Message("needs-game", text, cure=cure, name=written))
        return word

    def _number(self, digits: str, start: int) -> Formula:
        whole = re.split(r"\D", digits)[0]
        if len(whole) > 15:
            self._note(start, "This number is too large.")
        elif len(whole) > 1 and whole.startswith("0") and self.text[:start].endswith(","):
            self._note(start, "A number has no commas in it: write 1000, not 1,000.")
        return Formula.number(min(float(re.sub(r"\s*%", "e-2", digits)), 1e15))

    def _name(self, name: str, start: int) -> Formula:
        key = name_key(name)
        if key in self.words.each and key not in self.words.own:
            text = "'{name}' has a value for each position, so say which."
            cure = "Write {name} of and a bet, as in {name} of red, or sum({name})."
            self._note(start, Message("which-position", text, cure=cure, name=key))
        if key in self.words.counters:
            return Formula(
                "own" if key in self.words.each else "counter", value=self.words.counters.index(key)
            )
        if counter := _counter_before_of(key, self.words):
            return self._of_position(counter, name, start)
        if key in HIDDEN_BY_OWN and key not in (*self.words.picks, *self.words.later):
            return Formula(key)
        if key in _BEFORE_BETS and self._sees(r"\("):
            return self._came(key, self._bets_in_parentheses(start), start)
        if key in QUANTITIES or key in CONDITIONS:
            if key == "step" and not self.words.has_list and self.words.complete:
                self._note(start, "step is the place in a progression list, and this file has none.")
            return Formula(key)
        first = key.partition(" ")[0]
        if first in _BEFORE_BETS and key not in OF_OWN_BETS and not self._sees(_COMPARISON):
            self.at = start + len(first)
            self._take(r"_+")
            if self._sees(r"not\s") and not self._sees_only_a_bet():
                self._fail(start, f"Write not before {first}, as in not {first} red.")
            bets = self._bets(rf"(?:(?!\b{_JOINING})[^()])*", placed=first in OF_OWN_BETS)
            return self._came(first, bets, start)
        if self._sees(r"\("):
            self._fail(start, self.words.unknown(name, called=True))
        if self.words.complete:
            self._note(start, self.words.unknown(name))
        return _UNKNOWN

    def _came(self, word: str, bets: tuple[str, ...], start: int) -> Formula:
        if word in OF_OWN_BETS:
            return Formula(word, bets=bets)
        for bet in bets if word == "miss" and self.words.has_point else ():
            if name_key(bet) in self.words.picks or any(map(takes_several_rolls, positions_of(bet))):
                text = "Many rolls leave {bet} undecided, so it is unclear which are a miss."
                cure = "Write lost {bet} for your bet losing, or not hit {bet} for any roll but a win."
                self._note(start, Message("unclear-miss", text, cure=cure, bet=bet))
        came = Formula("came", bets=bets)
        return came if word == "hit" else Formula("not", (came,), bets=bets)

    def _of_position(self, counter: str, name: str, start: int) -> Formula:
        """Read `rung of dozen 1`. In `rung of split 1-2 - 1` only the second dash is a minus."""
        rest, at = _after_of(name, counter), self.words.counters.index(counter)
        if name_key(rest) in {"winners", "losers"} - {*self.words.picks}:
            text = "{name} can be changed, but not read. Name a bet or a pick in its place."
            self._fail(start, Message("only-changed", text, name=name))
        self.at -= len(rest)
        if self._sees(r"\("):
            return Formula("of", value=at, bets=self._bets_in_parentheses(start))
        longer = re.match(r"(?:[-/]\d+)*", self.text[self.at + len(rest) :])
        whole_name = rest + (longer[0] if longer else "")
        name = whole_name if self._is_a_bet(whole_name) else rest
        return Formula("of", value=at, bets=self._bets(re.escape(name)))

    def _bets_in_parentheses(self, start: int) -> tuple[str, ...]:
        self._open()
        bets = self._bets(r"[^()]*")
        self._close(start)
        return bets

    def _call(self, function: str, start: int) -> Formula:
        if function in ("gap", "run", "size"):
            return Formula(function, bets=self._bets_in_parentheses(start))
        self._open()
        if function == "sum":
            inside, name = self._here(), self._take(_NAME)
            if counter := _counter_before_of(key := name_key(name), self.words):
                formula = self._of_position(counter, name, inside)
            elif key in self.words.each:
                formula = Formula("sum", value=self.words.counters.index(key))
            else:
                self._fail(start, "sum takes a counter that has a value for each position.")
        elif function == "count":
            bets = self._bets(r"[^(),]*")
            if not self._take(","):
                self._fail(self._here(), "count takes a bet and a number of spins, as in count(red, 10).")
            window, spins = self._here(), self._quantity(self._either)
            if spins.op == "number" and not 1 <= spins.value < LONGEST_WINDOW + 1:
                self._note(window, f"count looks back from 1 to {LONGEST_WINDOW:,} spins.")
            formula = Formula(function, (spins,), bets=bets)
        else:
            values = [self._quantity(self._either)]
            while self._take(","):
                values.append(self._quantity(self._either))
            if function == "at" and len(values) == 1:
                self._note(start, "at takes a place and the values to choose from, as in at(step, 2, 2, 4).")
            elif function != "at" and (len(values) > 1) != (function in ("min", "max")):
                takes = "two values or more, as in max(1, stake)" if len(values) == 1 else "one value"
                self._note(start, f"{function} takes {takes}.")
            formula = Formula(function, tuple(values))
        self._close(start)
        return formula

    def _bets(self, pattern: str, placed: bool = False) -> tuple[str, ...]:
        """Read the name of a bet or a pick, or several with `or` between them."""
        start, names = self._here(), []
        for name in alternatives(self._take(pattern)):
            try:
                names.append((self.words.bet if placed else self.words.watched)(name.strip("'\"")))
            except ValueError as error:
                self._note(start, as_message(error))
        return tuple(names)

    def _quantity(self, part: Callable[[], Formula]) -> Formula:
        start, formula = self._here(), part()
        self._require(formula, False, start)
        return formula

    def _require(self, formula: Formula, condition: bool, start: int) -> None:
        if formula == _UNKNOWN or (formula.op in _YES_OR_NO) == condition:
            return
        if condition:
            self._note(start, "This is a number, and a condition is needed. Compare it, as in profit > 0.")
        elif formula.op in ("win", "loss"):
            self._note(
                start, f"{formula.op} is true or false, not a number. Did you mean '{formula.op} streak'?"
            )
        else:
            self._note(start, "This is true or false, and a number is needed.")

    def _open(self) -> None:
        self._take(r"\(")
        self.open += 1
        if self.open > MOST_PARENTHESES:
            self._fail(self.at - 1, f"Parentheses are nested more than {MOST_PARENTHESES} deep.")

    def _close(self, start: int) -> None:
        self.open -= 1
        if self._here() == len(self.text):
            self._fail(start, "A parenthesis is not closed.")
        if not self._take(r"\)"):
            self._stray()

    def _here(self) -> int:
        """Skip blanks, and return the place of what comes next."""
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.at

    def _sees(self, pattern: str) -> bool:
        return bool(re.compile(pattern, re.IGNORECASE).match(self.text, self._here()))

    def _take(self, pattern: str) -> str:
        match = re.compile(pattern, re.IGNORECASE).match(self.text, self._here())
        self.at = match.end() if match else self.at
        return match[0] if match else ""

    def _stray(self) -> NoReturn:
        hints = (hint for pattern, hint in _STRAY if self._sees(pattern))
        self._fail(self._here(), next(hints, "This sign has no meaning here."))

    def _note(self, at: int, message: Message | str) -> None:
        first = max(0, min(at - 20, len(self.written) - 60))
        excerpt = (
            "..." * (first > 0) + self.written[first : first + 60] + "..." * (first + 60 < len(self.written))
        )
        where = "At the end of" if at >= len(self.written) else f"At character {at + 1} of"
        cause, text = as_message(message), "{where} {formula}: {cause}"
        self.mistakes.append(Message("in-formula", text, where=where, formula=quoted(excerpt), cause=cause))

    def _fail(self, at: int, message: Message | str) -> NoReturn:
        self._note(at, message)
        raise Mistakes(self.mistakes)
