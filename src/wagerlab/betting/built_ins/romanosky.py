from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in


@built_in("romanosky")
class Romanosky(Progression):
    """Always 3 on each of dozens 1 and 2, and 1 on each of the corners 25-26-28-29 and 32-33-35-36."""

    def layout(self) -> dict[str, int]:
        """Cover 32 numbers with 8 units."""
        return {"dozen 1": 3, "dozen 2": 3, "corner 25-26-28-29": 1, "corner 32-33-35-36": 1}
