"""The names that a system file may use: bets, quantities, conditions, and its own counters and picks."""

import re
from itertools import islice
from typing import NamedTuple

from wagerlab.betting.rules.definition import OF_EACH, Formula
from wagerlab.betting.rules.following import TARGETS, chips_after, follows
from wagerlab.betting.rules.positions import KINDS, range_in
from wagerlab.core.errors import InputError, InvalidBet, did_you_mean
from wagerlab.core.messages import Message
from wagerlab.core.setup import CHOICES
from wagerlab.core.toml.problems import as_message, quoted
from wagerlab.games.files import needs_game
from wagerlab.games.files.layouts import PayTable
from wagerlab.games.files.problems import LONGEST_NAME
from wagerlab.roulette.layout import layout_of
from wagerlab.roulette.names import BY_LOWEST, tidy

QUANTITIES = (
    *("stake", "step", "net", "bankroll", "start", "profit", "cycle profit", "drawdown", "wagered", "spins"),
    *("win streak", "loss streak"),
)
HIDDEN_BY_OWN = ("peak", "unit")  # quantities whose names a file may use for its own counters and picks
CONDITIONS = ("win", "loss", "push", "hit", "miss", "new high", "at high")
CRAPS_QUANTITIES = ("point", "come points", "dont-come points", "shooters")
CRAPS_CONDITIONS = ("point on", "point off", "seven out", "point made", "new shooter")
FUNCTIONS = ("min", "max", "floor", "ceil", "gap", "run", "count", "size", "at", "sum")

_KIND_SPELLINGS = {
    **{kind.removesuffix("s"): kind for kind in KINDS},
    **dict.fromkeys(("color", "colors"), "colours"),
    **dict.fromkeys(("six lines", "sixlines", "double streets"), "lines"),
    "parity": "parities",
    "half": "halves",
    "straights": "numbers",
}
_OTHER_WORDS = {
    **dict.fromkeys(("lose", "lost"), "loss"),
    **dict.fromkeys(("losses", "losses in a row", "losing streak", "miss streak", "misses"), "loss streak"),
    **dict.fromkeys(("wins", "wins in a row", "winning streak", "hit streak"), "win streak"),
    **dict.fromkeys(("balance", "money", "bank"), "bankroll"),
    **dict.fromkeys(("round", "rounds", "spin"), "spins"),
    **dict.fromkeys(("multiplier", "bet"), "stake"),
    **dict.fromkeys(("tie", "draw"), "push"),
    "won": "win",
    "level": "step",
    **dict.fromkeys(("high", "highest", "session high"), "peak"),
    "session profit": "profit",
}


def name_key(name: str) -> str:
    """Return a counter's or a pick's name in its one spelling: lower case, with spaces for underscores."""
    return " ".join(name.lower().replace("_", " ").split())


def refusal_of_name(name: str) -> Message | None:
    """Return why a counter or a pick cannot have this name, if it cannot."""
    key = name_key(name)
    if not re.fullmatch(r"[^\W\d_][\w ]{0,59}", name.strip()):
        template = "A name starts with a letter and has up to 60 letters, digits, spaces or _."
        return Message("bad-name", template)
    if key.partition(" ")[0] == "not" or {"and", "or"} & set(key.split()):
        text = "The words and, or and not join conditions, so they cannot be part of a name."
        return Message("bad-name", text)
    cure, other = "Choose another name, such as my_{other}.", key.replace(" ", "_")
    if key in QUANTITIES or key in CONDITIONS:
        template = "'{name}' already has a meaning in rules."
        return Message("name-taken", template, cure=cure, name=key, other=other)
    is_bet = tidy(key) == key and any(not _refusal(key, w) for w in CHOICES["wheel"]) and not follows(key)
    if key in TARGETS or (is_bet and not re.fullmatch(rf"({'|'.join(BY_LOWEST)}) \d+", key)):
        return Message("name-taken", "'{name}' is the name of a bet.", cure=cure, name=key, other=other)
    return None


class Vocabulary(NamedTuple):
    """What one place in a file may name. With no `wheel`, the bets of any wheel will do.

    `later` has the counters or picks that are declared further down, and so cannot be used here. A file with
    a line that could not be read is not `complete`: that line may have declared any name. `each` has
    the counters with a value for each position, and `own` those of them that may stand here by a bare name.
    """

    wheel: str | None = None
    counters: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()
    later: tuple[str, ...] = ()
    has_list: bool = False
    complete: bool = True
    pay_table: PayTable | None = None  # in place of a wheel
    each: tuple[str, ...] = ()
    own: tuple[str, ...] = ()

    def for_start(self, counter: int) -> "Vocabulary":
        """Return these names for the start of the counter at a place, which may use those above it."""
        above = self.counters[:counter]
        each = tuple(name for name in self.each if name in above)
        return self._replace(counters=above, later=self.counters[counter:], each=each)

    def in_a_chip(self) -> "Vocabulary":
        """Return these names for a chip, in which any counter has the value of the position bet on."""
        return self._replace(own=self.each)

    def in_action_on(self, changed: Formula | None) -> "Vocabulary":
        """Return them for the amount by which something is changed."""
        return (
            self._replace(own=(self.counters[changed.value],)) if changed and changed.op in OF_EACH else self
        )

    @property
    def has_point(self) -> bool:
        """Whether the game is the craps table, whose words can then be used."""
        return bool(self.pay_table and self.pay_table.real_only)

    def is_own_bet(self, name: str) -> bool:
        """Tell whether a name is that of one of the pay table's bets."""
        return self.pay_table is not None and self.pay_table.has_bet(name)

    def kind(self, name: str) -> str | None:
        """Return the kind of position that a name in `from` spells, if it spells one and not a pick or bet.

        Raises InputError for such a kind in a pay table, which has none.
        """
        key = name_key(name.replace("-", " "))
        kind = key if key in KINDS else None if key in self.picks else _KIND_SPELLINGS.get(key)
        if kind is None or self.pay_table is None:
            return kind
        if self.is_own_bet(name):
            return None
        text = "'{name}' are positions on a roulette layout, and {game} has none."
        cure, game = "List its bets to choose among, such as {bets}.", self.pay_table.name
        raise InputError(text, code="no-kinds", cure=cure, name=name, game=game, bets=self._some_bets())

    def _some_bets(self) -> str:
        assert self.pay_table
        return f"[{', '.join(quoted(bet.name) for bet in islice(self.pay_table.covers, 2))}]"

    def _own_bet(self, pay_table: PayTable, name: str) -> str:
        if pay_table.has_bet(name) or (not self.complete and re.fullmatch(r"[^\W\d]\w*", name)):
            return name
        if len(name) < LONGEST_NAME and follows(name):
            text = "'{name}' follows the last number of a wheel, and {game} has none."
            cure = 'To follow the winner, bet "last" and add picks.last = {{ from = {bets}, by = "latest" }}.'
            game, bets = pay_table.name, self._some_bets()
            raise InputError(text, code="nothing-to-follow", cure=cure, name=name, game=game, bets=bets)
        raise self._like_a_pick(name) or _error(pay_table.no_such_bet(name))

    def _like_a_pick(self, name: str) -> InputError | None:
        hint, text = did_you_mean(name_key(name), self.picks), "'{name}' is not a bet or a pick.{hint}"
        return InputError(text, code="not-a-bet", name=name[:60], hint=hint) if hint else None

    def bet(self, name: str) -> str:
        """Return a pick's key, or a bet's name as it is. Raises InputError for anything else."""
        key = name_key(name)
        if key in self.picks:
            return key
        if not key:
            raise InputError("The name of a bet is missing.", code="missing")
        if key in self.later or key in self.counters:
            raise _error(self.unknown(name))
        if " or " in key and not self.is_own_bet(name):
            text, cure = "'{name}' is more than one bet.", 'List them, as in ["red", "odd"].'
            raise InputError(text, code="several-bets", cure=cure, name=name[:60])
        if self.pay_table:
            return self._own_bet(self.pay_table, name)
        if (refusal := _refusal(name, self.wheel or "european")) is None:
            return name
        if around := self.neighbours(name):
            self.bet(f"neighbours 17 {around[1]}")
            return f"neighbours {around[0]} {around[1]}"
        if "wheel" in refusal.values:  # another wheel may have this bet
            for other in (other for other in CHOICES["wheel"] if _refusal(name, other) is None):
                if self.wheel is None:
                    return name
                cure = "It needs {option.wheel:{other}}."
                raise InputError("{cause}", code=refusal.code, cure=cure, cause=refusal, other=other)
        if not self.complete and re.fullmatch(r"[^\W\d]\w*", name):
            return name
        raise self._like_a_pick(name) or _error(needs_game(name) or refusal)

    def watched(self, name: str) -> str:
        """Return the same for what gets no chip, and so may also be any range of numbers: `1 to 21`."""
        if self.pay_table and name_key(name) not in self.picks and self.pay_table.can_watch(name):
            return name
        table, known = self.pay_table, (*self.picks, *self.later, *self.counters)
        if table and not table.has_bet(name) and name_key(name) not in known:
            hint = did_you_mean(name, list(filter(table.can_watch, table.pockets[:500])))
            if hint and self.complete:
                text = "'{name}' is no bet or result of {game}.{hint}"
                raise InputError(text, code="not-a-bet", name=name[:60], game=table.name, hint=hint)
        if self.pay_table or not (numbers := range_in(name)):
            return self.bet(name)
        self.bet(str(numbers[0]))
        self.bet(str(numbers[-1]))
        return name

    def neighbours(self, name: str) -> tuple[str, int] | None:
        """Return the pick and the pockets on each side, for a name such as `neighbours hot 2`."""
        match = re.fullmatch(r"neighbou?rs (?:of )?(.+?)( \d{1,3})?", name_key(name))
        if not match or self.pay_table or _refusal(name, self.wheel or "european") is None:
            return None
        if match[2] and match[1] in self.picks:
            return match[1], int(match[2])
        return (pick, 2) if (pick := match[1] + (match[2] or "")) in self.picks else None

    def unknown(self, name: str, called: bool = False) -> Message:
        """Return the message for a name that means nothing where it stands, with what was likely meant."""
        key, name = name_key(name), name[:60]
        if key in self.later:
            text = "'{name}' can be used only after it is declared, so declare it earlier."
            return Message("declared-later", text, name=name)
        if key in self.counters:
            text = "'{name}' is a counter, and a bet or a pick is needed here."
            return Message("not-a-bet", text, name=name)
        if called:
            hint = did_you_mean(key, FUNCTIONS) or f" The functions are {', '.join(FUNCTIONS)}."
            return Message("unknown-function", "There is no function '{name}'.{hint}", name=name, hint=hint)
        if key in FUNCTIONS and key != "size":  # which is a likely name for a counter
            text = "{name} takes its values in parentheses, as in gap(red), count(red, 10) or max(1, stake)."
            return Message("needs-values", text, name=key)
        on_wheel = not self.pay_table and _refusal(name, self.wheel or "european") is None
        if key in self.picks or (on_wheel and not follows(name)) or self.is_own_bet(name):
            cure = "Write hit {name}, gap({name}) or count({name}, 10)."
            return Message("not-a-quantity", "'{name}' is a place to bet.", cure=cure, name=name)
        if pick := next((pick for pick in self.picks if key.startswith(f"{pick} ")), None):
            cure = "Test it with hit, miss, size, gap, run or count, as in hit {name}."
            return Message("not-a-quantity", "'{name}' is a pick.", cure=cure, name=pick)
        known = (*self.counters, *QUANTITIES, *HIDDEN_BY_OWN, *CONDITIONS)
        known += (*CRAPS_QUANTITIES, *CRAPS_CONDITIONS) * self.has_point
        hint = did_you_mean(key, self.counters) or did_you_mean(key, known)
        hint = f" Did you mean '{_OTHER_WORDS[key]}'?" if key in _OTHER_WORDS else hint
        text = "There is no quantity, condition or counter '{name}'.{hint}"
        cure = "" if hint else "A number of your own needs a start, as in counters = {{ size = 1 }}."
        return Message("unknown-name", text, cure=cure, name=name, hint=hint)


def _error(cause: Message | str) -> InputError:
    inner = as_message(cause)
    return InputError("{cause}", code=inner.code, cause=inner)


def _refusal(name: str, wheel: str) -> Message | None:
    try:
        chips_after(layout_of(wheel), name, "17")
    except InvalidBet as error:
        return error.message
    return None
