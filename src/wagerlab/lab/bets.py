"""`wagerlab.bets`."""

from wagerlab.answers.answer import Answer, Json
from wagerlab.core.errors import InvalidBet
from wagerlab.core.setup import Setup
from wagerlab.report.blocks import Block
from wagerlab.report.text import listing
from wagerlab.results.document import to_json
from wagerlab.results.listing import BetList, CallBet, Odds, PlacedChips, Pocket, Position, WheelSetup
from wagerlab.roulette.layout import Layout, colour, layout_of
from wagerlab.roulette.names import CALL_BETS, Chips, chips_of
from wagerlab.roulette.odds import chance, house_edge


class Bets(Answer[BetList]):
    """One wheel's `pockets` in clockwise order, its positions in `bets`, and its `call_bets`."""

    def rows(self) -> list[Json]:
        """Return a dict for each position, ready for `pandas.DataFrame`."""
        return list(to_json(self._record.bets))

    def _blocks(self) -> list[Block]:
        return listing.bets(self._record)


def bets(*, wheel: str | None = None, zero_rule: str | None = None) -> Bets:
    """Return every bet on a wheel with its payout, its chance of winning and its house edge."""
    setup = Setup.of(wheel=wheel, zero_rule=zero_rule)
    layout = layout_of(setup.wheel)
    positions = [
        Position(
            outcome.name.lower(), kind, int(outcome.odds), _odds(layout, ((outcome, 1),), setup.zero_rule)
        )
        for outcome, kind in layout.kinds.items()
    ]
    return Bets(
        BetList(
            setup=WheelSetup(setup.wheel, setup.zero_rule),
            pockets=[Pocket(pocket, colour(pocket)) for pocket in layout.pockets],
            bets=positions,
            call_bets=_call_bets(layout),
        )
    )


def _call_bets(layout: Layout) -> list[CallBet]:
    names = [(name, "sector") for name in CALL_BETS]
    names += [(f"neighbours {pocket} 2", "neighbours") for pocket in sorted(layout.pockets, key=_on_felt)]
    names += [(f"finale {digit}", "finale") for digit in range(10)]
    listed = []
    for name, kind in names:
        try:
            chips = chips_of(layout, name)
        except InvalidBet:  # a sector of another wheel
            continue
        placed = [PlacedChips(outcome.name.lower(), count) for outcome, count in chips]
        listed.append(CallBet(name, kind, placed, _odds(layout, chips)))
    return listed


def _odds(layout: Layout, chips: Chips, zero_rule: str = "none") -> Odds:
    covers = sorted({pocket for outcome, _ in chips for pocket in layout.covers[outcome]}, key=_on_felt)
    return Odds(covers, float(chance(layout, chips)), float(house_edge(layout, chips, zero_rule)))


def _on_felt(pocket: str) -> tuple[int, int]:
    return int(pocket), len(pocket)
