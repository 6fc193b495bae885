"""A mark for values that never change."""


class Constant:
    """A base for hashable, immutable values, which the engine shares instead of copying with a player.

    Two that are equal must be interchangeable. Keeping a system's fixed data in one makes exploring fast.
    """

    __slots__ = ()
