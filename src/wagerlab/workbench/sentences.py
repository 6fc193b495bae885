"""A system's rules, counters and picks in sentences. The editor's menus are made of the same words."""

from wagerlab.betting.built_ins import progressions
from wagerlab.betting.files.vocabulary import CRAPS_CONDITIONS, CRAPS_QUANTITIES
from wagerlab.betting.rules.definition import (
    ALL,
    OF_EACH,
    OF_OWN_BETS,
    STAKE,
    Actions,
    Chip,
    Choice,
    Counter,
    Definition,
    Formula,
    NamedProgression,
    Pick,
    Rule,
)
from wagerlab.betting.rules.positions import KINDS
from wagerlab.display.words import listed
from wagerlab.workbench.trees import needs_brackets

MONEY = ("profit", "cycle profit", "bankroll", "start", "peak", "drawdown", "net", "wagered")  # held in units
OF_CRAPS = (*CRAPS_CONDITIONS, *CRAPS_QUANTITIES)
_QUANTITIES = {
    "profit": "the profit",
    "cycle profit": "the cycle's profit",
    "bankroll": "the bankroll",
    "start": "the starting bankroll",
    "peak": "the highest bankroll before the last spin",
    "drawdown": "the fall from the peak",
    "net": "the last spin's gain",
    "wagered": "the total wagered",
    "win streak": "the winning streak",
    "loss streak": "the losing streak",
    "spins": "the number of spins",
    "stake": "the stake",
    "step": "the step in the list",
    "unit": "the size of one unit",
    "point": "the point (0 when off)",
    "come points": "the number of come bets with a point",
    "dont-come points": "the number of don't come bets with a point",
    "shooters": "the number of seven-outs so far",
}
_RESULTS = {
    "win": "the spin is a win",
    "loss": "the spin is a loss",
    "push": "the spin breaks even",
    "hit": "some chip wins",
    "miss": "every chip loses",
    "new high": "the bankroll makes a new high",
    "at high": "the bankroll is at its high",
    "point on": "the point is on",
    "point off": "the point is off",
    "seven out": "the shooter sevens out",
    "point made": "the point is made",
    "new shooter": "a new shooter has the dice",
}
_COMPARISONS = {
    ">=": "is at least",
    ">": "is over",
    "=": "is exactly",
    "!=": "is not",
    "<": "is under",
    "<=": "is at most",
}
_ARITHMETIC = {"+": "plus", "-": "minus", "*": "times", "/": "divided by"}
# In a phrase, {q} stands for a quantity, {bets} for bets and {name} for what a rule changes.
_FUNCTIONS = {
    "gap": "the wait since {bets}",
    "run": "the current run of {bets}",
    "count": "the count of {bets} in the last {q} spins",
    "size": "the number of positions in {bets}",
    "of": "the value of {name} for {bets}",
    "sum": "the sum of {name}",
    "at": "the entry at place {q} of {list}",
    "min": "the smaller of {q}",
    "max": "the larger of {q}",
    "floor": "the rounding down of {q}",
    "ceil": "the rounding up of {q}",
}
_LANDINGS = {
    "came": "the result is {bets}",
    "missed": "the result is not {bets}",
    "unhit": "the result, if there is one yet, is not {bets}",
    "won": "your bet on {bets} wins",
    "lost": "your bet on {bets} loses",
}
_REACHES = {  # the same where a bet is on a multiple, and wins on any higher one too
    **_LANDINGS,
    "came": "the result reaches {bets}",
    "missed": "the result is under {bets}",
    "unhit": "the result, if there is one yet, is under {bets}",
}
_STAKES = {"own": "the progression's stake", "second": "the second multiplier"}
_TIMES = " times the chips"  # after a level of the stake, which could be taken for money
_ACTIONS = {
    "restart": "start again",
    "go": "go to {name}",
    "reset": "put the stake back to 1",
    "set": "set {name} to {q}",
    "multiply": "multiply {name} by {q}",
    "add": "add {q} to {name}",
    "subtract": "take away {q} from {name}",
    "max": "cap {name} at {q}",
    "min": "never let {name} go below {q}",
    "repick": "choose the picks anew",
    "leave": "leave the table",
}
_ORDERS = {
    "": "taken in order",
    "latest": "whichever came last",
    "sleeping": "whichever has slept longest",
    "hot": "whichever came most",
    "cold": "whichever came least",
    "random": "taken at random",
}
_LIMITS = {
    "over": "in the last {q} spins",
    "ago": "as of {q} spins ago",
    "slept": "if it has slept at least {q} spins",
    "hits": "if it came at least {q} times",
    "within": "only inside {bets}",
    "outside": "not touching {bets}",
    "touching": "only touching {bets}",
    "apart": "with no number shared among them",
    "zero": "and nothing after a zero",
}
_HOLDS = {
    "": "chosen anew for each spin",
    "hold": "held until the system starts again",
    "drop": "held, but each is dropped once it comes",
    "grow": "held, and added to when more are wanted",
    "grow drop": "held and added to when more are wanted, but each is dropped once it comes",
}
WORDS = {
    "quantities": _QUANTITIES,
    "results": _RESULTS,
    "comparisons": _COMPARISONS,
    "arithmetic": _ARITHMETIC,
    "functions": _FUNCTIONS,
    "landings": _LANDINGS,
    "reaches": _REACHES,
    "actions": _ACTIONS,
    "orders": _ORDERS,
    "limits": _LIMITS,
    "holds": _HOLDS,
    "stakes": {**_STAKES, "times": _TIMES.strip()},
    "kinds": {kind: f"the {kind}" for kind in KINDS},
}


class Sentences:
    """Words the parts of a system, given the `unit` in money and the game's word for a round."""

    def __init__(
        self, system: Definition, unit: float = 1, round_word: str = "spin", *, multiples: bool = False
    ) -> None:
        self.system, self._unit, self._round = system, unit, round_word
        self._landings = _REACHES if multiples else _LANDINGS
        progression = system.progression
        if isinstance(progression, NamedProgression):
            is_flat = progression.player is progressions()["flat"]
        else:
            is_flat = progression is None or progression.stakes == (1,)
        self._stake = (
            "the stake" if is_flat else _STAKES["own" if system.progression_owns_stake else "second"]
        )

    def _say(self, phrase: str, **parts: str) -> str:
        return phrase.replace("spin", self._round).replace("the stake", self._stake).format(**parts)

    def all(self) -> list[str]:
        """Return a sentence for each counter, pick, chip that is worked out in play, and rule."""
        system = self.system
        found = [
            *map(self.counter, system.counters),
            *(self.pick(p) for p in system.picks if not p.neighbours),
        ]
        found += map(self.rule, system.rules)
        found += [f"While waiting: {text}" for chip in system.wait.on for text in self._chip(chip)]
        for stage in system.stages:
            own = [*(text for chip in stage.chips for text in self._chip(chip)), *map(self.rule, stage.rules)]
            found += [f"In “{stage.name}”: {text}" if stage.name else text for text in own]
        return found

    def _chip(self, chip: Chip) -> list[str]:
        found = [f"The units on {chip.bet} are {self.formula(chip.units)}."] * (chip.units.op != "number")
        if chip.condition:
            found.append(f"The chip on {chip.bet} is placed only while {self.formula(chip.condition)}.")
        return found

    def counter(self, counter: Counter) -> str:
        """Return how a counter starts."""
        each = f" for each of {listed([*map(_source, counter.each)])}" if counter.each else ""
        kept = ", and is kept on starting again" * counter.kept
        return f"“{counter.name}” starts at {self.formula(counter.start)}{each}{kept}."

    def rule(self, rule: Rule) -> str:
        """Return a rule as in "When the cycle's profit is at least 20, start again."."""
        when = f"When {self.formula(rule.condition)}" if rule.condition else self._say("After any spin")
        then = "; then try the next rule" * rule.carries_on
        return f"{when}, {listed(self._actions(rule.actions) or ['change nothing'])}{then}."

    def pick(self, pick: Pick) -> str:
        """Return how a pick chooses."""
        order, span = _ORDERS[pick.by or ""], self.formula(pick.look_back)
        if pick.by in ("hot", "cold") or pick.look_back != Formula.number(1):
            order += " " + self._say(_LIMITS["ago" if pick.by == "latest" else "over"], q=span)
        take = "all" if pick.take == ALL else self.formula(pick.take)
        parts = [f"{take} of {listed([*map(_source, pick.source)])}", order]
        if pick.at_least != Formula.number(0):
            limit = _LIMITS["slept" if pick.by == "sleeping" else "hits"]
            parts += [self._say(limit, q=self.formula(pick.at_least))]
        for key, bets in (("within", pick.within), ("outside", pick.outside), ("touching", pick.touching)):
            parts += [_LIMITS[key].format(bets=" or ".join(bets))] if bets else []
        parts += [_LIMITS["apart"]] * pick.apart + [_LIMITS["zero"]] * pick.empty_on_zero
        held = " ".join(["grow"] * pick.grows + ["drop"] * pick.drop) or "hold" * pick.hold
        return f"“{pick.name}” is {', '.join(parts)}, {self._say(_HOLDS[held])}."

    def formula(self, formula: Formula, money: bool = False) -> str:
        """Return a quantity or a condition in words. One that stands for `money` is shown as that."""
        op, parts, bets = formula.op, formula.args, " or ".join(formula.bets)
        if op == "number":
            return f"{formula.value * (self._unit if money else 1):,.15g}"
        if money and op == "/" and (parts[0].op, parts[1].op) == ("number", "unit"):
            return self.formula(parts[0])
        if money and not _is_money(formula):
            text = self.formula(formula)
            return (
                text
                if self._unit == 1
                else f"({text}) units"
                if op in _FUNCTIONS or parts
                else f"{text} units"
            )
        if op == "counter" or op in OF_EACH:
            name = f"“{self.system.counters[formula.value].name}”"
            phrase = _FUNCTIONS.get(op, "{name}" + f" of the {op}" * (op in ("winners", "losers")))
            return phrase.format(name=name, bets=bets)
        if op in ("came", *OF_OWN_BETS):
            return self._landings[op].format(bets=bets)
        if op == "not" and parts[0].op == "came":
            return self._landings["missed" if bets else "unhit"].format(bets=" or ".join(parts[0].bets))
        if op == "at":
            first, *values = (self._part(part, "*", False, False) for part in parts)
            return _FUNCTIONS[op].format(q=first, list=f"({'; '.join(values)})")
        if op in _FUNCTIONS:
            texts = [self.formula(part, money) for part in parts]
            texts = [
                f"({t})" if p.args and p.op not in _FUNCTIONS else t
                for p, t in zip(parts, texts, strict=True)
            ]
            return self._say(
                _FUNCTIONS[op], bets=bets, q=f"({' and '.join(texts)})" if texts[1:] else "".join(texts)
            )
        if not parts:
            in_units = op in MONEY and not money and self._unit != 1
            return self._say({**_QUANTITIES, **_RESULTS}[op]) + " in units" * in_units
        money = any(map(_is_money, parts)) if op in _COMPARISONS else money
        texts = [
            self._part(part, op, not at, money and (op not in ("*", "/") or _is_money(part)))
            for at, part in enumerate(parts)
        ]
        texts[-1] += _TIMES * (op in _COMPARISONS and parts[0] == STAKE and parts[1].op == "number")
        if op == "not":
            return f"it is not so that {texts[0]}"
        return f" { {**_COMPARISONS, **_ARITHMETIC}.get(op, op) } ".join(texts)

    def _part(self, part: Formula, within: str, first: bool, money: bool) -> str:
        """Words have no order of operations, so a part that has one of its own is bracketed as well."""
        mixed = part.op != within and any(
            {part.op, within} <= set(ops) for ops in (_ARITHMETIC, ("and", "or"))
        )
        text = self.formula(part, money)
        return f"({text})" if " " in text and (mixed or needs_brackets(part.op, within, first)) else text

    def _actions(self, actions: Actions) -> list[str]:
        done = [_ACTIONS["restart"]] * actions.restart
        if actions.go is not None:
            done.append(_ACTIONS["go"].format(name=f"“{self.system.stages[actions.go].name}”"))
        done += [self._say(_ACTIONS["reset"])] * actions.reset
        for change in actions.changes:
            for name, by in change.values:
                takes = change.action == "add" and by.op == "number" and by.value < 0
                amount = self.formula(Formula.number(-by.value) if takes else by)
                amount += _TIMES * (
                    name == STAKE and by.op == "number" and change.action in ("set", "max", "min")
                )
                done += [
                    _ACTIONS["subtract" if takes else change.action].format(name=self.formula(name), q=amount)
                ]
        return done + [_ACTIONS["repick"]] * actions.repick + [_ACTIONS["leave"]] * actions.leave


def _is_money(formula: Formula) -> bool:
    """Tell whether a quantity is an amount of money, as `start * 15%` is and `profit / start` is not."""
    parts = [*map(_is_money, formula.args)]
    if formula.op == "*":
        return sum(parts) == 1 and all(part.op != "unit" for part in formula.args)
    if formula.op == "/":
        return parts == [True, False]
    return any(parts) if formula.op in ("+", "-", "min", "max") else formula.op in MONEY


def _source(item: str | Choice) -> str:
    if isinstance(item, str):
        return WORDS["kinds"].get(item, item)
    watched, bets = " or ".join(item.watch), listed(item.bets or ["nothing"])
    return watched if item.watch == item.bets else f"{watched} (to bet on {bets})"
