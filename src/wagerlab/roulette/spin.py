"""What a player learns of one spin."""

from decimal import Decimal

from wagerlab.core.money import to_money
from wagerlab.roulette.outcome import Bin


class Spin:
    """The result of a round.

    Takes the winning bin and, in ticks, the net result of the round's bets and what came back from prison.
    """

    __slots__ = ("_bin", "net_ticks", "released_ticks")

    def __init__(self, winning: Bin, net_ticks: int, released_ticks: int = 0) -> None:
        self._bin = winning
        self.net_ticks = net_ticks
        self.released_ticks = released_ticks

    @property
    def bin(self) -> Bin:
        """The outcomes that won."""
        return self._bin

    @property
    def pocket(self) -> str:
        """The pocket, such as "17" or "00". In a game with a pay table it is the result's name."""
        return self.bin.pocket

    @property
    def net(self) -> Decimal:
        """What the round's bets won or lost together. A stake released from prison is not part of it."""
        return to_money(self.net_ticks)

    def __repr__(self) -> str:
        return f"<Spin {self.pocket}, net {self.net}>"
