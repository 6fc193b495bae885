"""The positions that a system's bets, picks and counters can ever have."""

from collections.abc import Iterable, Iterator

from wagerlab.betting.rules.definition import Choice, Counter, Definition, Formula, Pick
from wagerlab.betting.rules.narrowing import narrowed
from wagerlab.betting.rules.positions import KINDS, Positions, cases, masks, names_of_kind, target_of
from wagerlab.core.messages import Message
from wagerlab.roulette.layout import Layout
from wagerlab.roulette.outcome import Outcome


def names_in(source: Iterable[str | Choice], layout: Layout) -> list[str]:
    """Return the bets and picks that a pick's `from` or a counter's `each` offers."""
    found: list[str] = []
    for item in source:
        found += (
            item.bets
            if isinstance(item, Choice)
            else names_of_kind(layout, item)
            if item in KINDS
            else [item]
        )
    return found


class Reach:
    """Takes a system and the layout that it is played on."""

    def __init__(self, system: Definition, layout: Layout) -> None:
        self._layout = layout
        self._of_pick: dict[str, list[Outcome]] = {}
        for pick in system.picks:
            self._of_pick[pick.name] = self._pick(pick)

    def of(self, names: Iterable[str]) -> list[Outcome]:
        """Return every position that these bets and picks can stand for."""
        found: list[Outcome] = []
        for name in names:
            if name in self._of_pick:
                found += self._of_pick[name]
            else:
                found += [
                    outcome for case in cases(target_of(self._layout, name)) for outcome, _ in case.chips
                ]
        return list(dict.fromkeys(found))

    def of_counter(self, counter: Counter) -> list[Outcome]:
        """Return the positions for which a counter has a value."""
        return self.of(names_in(counter.each, self._layout))

    def _pick(self, pick: Pick) -> list[Outcome]:
        found = self.of(names_in(pick.source, self._layout))
        if pick.neighbours or not all(isinstance(item, str) for item in pick.source):
            return found
        covers, barred = (
            masks(self._layout),
            self._mask(name for name in pick.outside if self._is_fixed(name)),
        )
        barred |= ~self._mask(pick.within) if pick.within else 0
        return [outcome for outcome in found if not covers[outcome] & barred]

    def _is_fixed(self, name: str) -> bool:
        return name not in self._of_pick and isinstance(target_of(self._layout, name), Positions)

    def _mask(self, names: Iterable[str]) -> int:
        return Positions.of(self._layout, tuple((outcome, 1) for outcome in self.of(names))).mask


def outside_each(system: Definition, layout: Layout) -> Iterator[tuple[str, Message]]:
    """Yield each place that asks a counter about a position for which it has no value, with the message."""
    if not layout.wheel:
        named = [*system.names(), *(name for each in system.counters for name in names_in(each.each, layout))]
        picks = {pick.name for pick in system.picks}
        layout = narrowed(layout, [name for name in named if name not in picks], ())
    reach = Reach(system, layout)
    formulas: list[tuple[str, str, Formula]] = [
        (chip.place, chip.bet, formula) for chip in system.chips() for formula in chip.formulas()
    ]
    formulas += [("", "", f) for pick in system.picks for f in (pick.take, pick.look_back, pick.at_least)]
    formulas += [(rule.place, "", formula) for rule in system.all_rules() for formula in rule.formulas()]
    found = {}
    for place, bet, part in ((p, b, part) for p, b, formula in formulas for part in formula.parts()):
        if part.op == "of" or (part.op == "own" and bet):
            counter, asked = system.counters[part.value], reach.of(part.bets or [bet])
            has = set(reach.of_counter(counter))
            strays = [outcome for outcome in asked if outcome not in has]
            if strays and (part.op == "own" or strays == asked):
                text, cure = "'{name}' has no value for {bet}.", "Add that to its `each`."
                found[place] = Message(
                    "outside-each", text, cure=cure, name=counter.name, bet=strays[0].name.lower()
                )
    yield from found.items()
