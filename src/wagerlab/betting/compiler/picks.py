"""Compiling picks."""

from collections.abc import Sequence
from itertools import groupby

from wagerlab.betting.compiler.assembler import Label, Register
from wagerlab.betting.compiler.formulas import Formulas
from wagerlab.betting.rules.definition import ONE, Pick
from wagerlab.betting.rules.playbook import Option, allowed
from wagerlab.betting.rules.positions import Positions
from wagerlab.engine.simulate.rules import program as p

_ORDERS = {"latest": p.LATEST, "sleeping": p.SLEEPING, "hot": p.HOT, "cold": p.COLD}


class Picks:
    """Takes the formulas' compiler. `most_options` is the most that any pick is offered."""

    def __init__(self, formulas: Formulas) -> None:
        self.formulas, self.asm, self.book = formulas, formulas.asm, formulas.book
        self.most_options = 0
        self._looked_up: list[tuple[Register, Register]] = []

    def make(self) -> None:
        """Make every pick, as before each spin's bets."""
        for at, pick in enumerate(self.book.system.picks):
            options, filtered = self._options(at, pick)
            looks_up = filtered and not pick.hold and self._is_just_the_latest(pick, options)
            spread = self._look_up(options) if looks_up else self._choose(at, pick, options, filtered)
            self.formulas.picks.append(spread)

    def after_spin(self) -> None:
        """Drop the winners, and note the latest of each pick that is looked up."""
        asm = self.asm
        for at, pick in enumerate(self.book.system.picks):
            if pick.drop:
                asm.emit(p.DROP, at)
        for latest, by_pocket in self._looked_up:
            spread = asm.result(p.LOOK_UP, p.POCKET, by_pocket - 1)
            with asm.unless(p.IF_LESS, spread):
                asm.copy(latest, spread)

    def release(self) -> None:
        """Let go of the held picks."""
        for at, pick in enumerate(self.book.system.picks):
            if pick.hold:
                self.asm.emit(p.RELEASE, at)

    def reads_past_spins(self) -> bool:
        """Tell whether a pick needs the kernel to remember spins."""
        return sum(pick.by in _ORDERS for pick in self.book.system.picks) > len(self._looked_up)

    def _options(self, at: int, pick: Pick) -> tuple[list[Option | str], bool]:
        """Return a pick's options without those that its filters always exclude, and if that settles them."""
        book = self.book
        within, outside = book.fixed_mask(pick.within), book.fixed_mask(pick.outside)
        masks = [None if isinstance(option, str) else option.mask for option in book.options[at]]
        options = [
            option
            for option, mask in zip(book.options[at], masks, strict=True)
            if mask is None or allowed(mask, within or book.everywhere, outside or 0)
        ]
        return options, None not in (within, outside, *masks)

    def _is_just_the_latest(self, pick: Pick, options: list[Option | str]) -> bool:
        book = self.book
        bets = [name for option in options if isinstance(option, Option) for name in option.choice.bets]
        numbers = (book.constant(pick.take), book.constant(pick.look_back))
        return pick.by == "latest" and numbers == (ONE, ONE) and book.fixed_mask(bets) is not None

    def _look_up(self, options: list[Option | str]) -> Register:
        """Make the commonest pick, the one latest of fixed options, from a table by pocket."""
        asm, fixed = self.asm, [option for option in options if isinstance(option, Option)]
        spreads = [(option.mask or 0, self._spread(option.choice.bets)) for option in fixed]
        pockets = range(len(self.book.layout.pockets))
        by_pocket = [next((spread for mask, spread in spreads if mask >> at & 1), -1) for at in pockets]
        latest = asm.variable(asm.spread())
        self._looked_up.append((latest, asm.table(by_pocket)))
        return asm.copied(latest)  # so that rules see the pick as it was for the spin

    def _choose(self, at: int, pick: Pick, options: list[Option | str], filtered: bool) -> Register:
        asm, formulas, book = self.asm, self.formulas, self.book
        offers: list[tuple[int, int] | str] = []
        start = len(asm.spreads)
        for by_name, group in groupby(options, key=lambda option: isinstance(option, str)):
            first = len(asm.options)
            for option in group:
                if isinstance(option, str):
                    offers.append(option)
                else:
                    if option.mask is None:
                        asm.emit(p.WATCH, len(asm.options), formulas.mask(option.choice.watch))
                    asm.options.append((option.mask or 0, self._spread(option.choice.bets)))
            offers += [] if by_name else [(first, len(asm.options))]
        changes = pick.drop or any(not spread.chips for spread in asm.spreads[start:])
        size = sum(book.chips_in(option) if isinstance(option, str) else 1 for option in options)
        self.most_options = max(self.most_options, size)

        chosen, listed, spread = Label(), Label(), asm.spread(room=book.most_chips[at])
        if pick.hold:
            asm.emit(p.IF_CHOSEN, chosen if changes else listed, at)
        take, at_least = formulas.whole(pick.take), formulas.value(pick.at_least)
        ago = formulas.whole(pick.look_back)
        if pick.by in ("hot", "cold"):
            formulas.use_window(pick.look_back)
        within = formulas.mask(pick.within) if pick.within and not filtered else asm.constant(book.everywhere)
        outside = p.ZERO if filtered else formulas.mask(pick.outside)
        asm.emit(p.FILTER, within, outside)
        for offer in offers:
            asm.emit(
                *((p.OFFER_EACH, formulas.spread(offer)) if isinstance(offer, str) else (p.OFFER, *offer))
            )
        if pick.by == "random":
            asm.emit(p.SHUFFLE, take)
        elif pick.by:
            asm.emit(p.RANK, ago if pick.by == "latest" else at_least, _ORDERS[pick.by])
        asm.emit(p.TAKE, at, take)
        asm.mark(chosen)
        asm.emit(p.LIST_BETS, at, spread)
        asm.mark(listed)
        return asm.constant(spread)

    def _spread(self, names: Sequence[str]) -> int:
        """Return a spread with the chips of several bets. If those can change, it is filled on every spin."""
        asm, targets = self.asm, [self.book.targets[name] for name in names]
        if len(fixed := [target for target in targets if isinstance(target, Positions)]) == len(targets):
            return asm.spread(Positions.joined(fixed).chips)
        spread = asm.spread(room=sum(map(self.book.chips_in, names)))
        asm.emit(p.EMPTY, spread)
        for name in names:
            asm.emit(p.APPEND, spread, self.formulas.spread(name))
        return spread
