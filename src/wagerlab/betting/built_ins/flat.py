from wagerlab.betting.progression import Progression
from wagerlab.core.registry import built_in


@built_in("flat", "passenger57")
class Flat(Progression):
    """Always 1."""
