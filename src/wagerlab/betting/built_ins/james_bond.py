from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in


@built_in("james-bond")
class JamesBond(Progression):
    """Always 14 on high, 5 on the line 13-18 and 1 on 0."""

    def layout(self) -> dict[str, int]:
        """Cover 0 and 13 to 36 with 20 units."""
        return {"high": 14, "line 13-18": 5, "0": 1}
