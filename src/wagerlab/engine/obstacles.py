"""Why a player cannot be turned into a table.

These derive from BaseException so that a player's own `except Exception` cannot swallow them.
"""

from wagerlab.core.figures import Note

HIDDEN_STATE = "hidden-state"
OUTSIDE_CHANCE = "outside-randomness"
OWN_CHANCE = "own-randomness"
UNCOPYABLE = "uncopyable-state"
TOO_MANY_STATES = "too-many-states"


class Unexplorable(BaseException):
    """Only the plain loop is right for this player. Takes a note's code and the reason, as a clause."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    @property
    def in_order(self) -> bool:
        """Whether one session may affect the next, so that they must be played in order in one process."""
        return self.code in (HIDDEN_STATE, OUTSIDE_CHANCE)

    def note(self, consequence: str) -> Note:
        """Return the reason and what follows from it as a note."""
        return Note(self.code, f"{self.reason[0].upper()}{self.reason[1:]}, so {consequence}.")


class Unsuited(BaseException):
    """An explorer's shortcut does not hold for this player; the next explorer should be tried."""
