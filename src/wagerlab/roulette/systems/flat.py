from wagerlab.core.registry import built_in
from wagerlab.roulette.progression import Progression


@built_in("flat", "passenger57")
class Flat(Progression):
    """Always 1."""
