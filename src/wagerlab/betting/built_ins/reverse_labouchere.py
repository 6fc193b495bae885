from wagerlab.betting.built_ins.labouchere import Labouchere
from wagerlab.core.registry import built_in


@built_in("reverse-labouchere")
class ReverseLabouchere(Labouchere):
    """The Labouchère turned round: a win appends the stake, a loss strikes out the ends."""

    advances_on = "win"

    def won(self) -> None:
        """Append the stake."""
        super().lost()

    def lost(self) -> None:
        """Strike out the ends."""
        super().won()
