"""`wagerlab.systems`."""

import re

from wagerlab.answers.answer import Answer, Json
from wagerlab.betting.progression import goes_on_any_bet
from wagerlab.core.registry import BuiltIn
from wagerlab.report.blocks import Block
from wagerlab.report.text import listing
from wagerlab.results.document import to_json
from wagerlab.results.listing import ListedParameter, ListedSystem, SystemList
from wagerlab.runs.catalog import built_ins, find


class Systems(Answer[SystemList]):
    """The built-in systems, listed in `systems`."""

    def rows(self) -> list[Json]:
        """Return a dict for each system, ready for `pandas.DataFrame`."""
        return list(to_json(self._record.systems))

    def _blocks(self) -> list[Block]:
        return listing.systems(self._record)


def systems() -> Systems:
    """Return every built-in system with its rule and parameters.

    `progression` tells whether it can be put on any bet, with `on` or in a system file.
    """
    return Systems(SystemList(systems=[_listed(entry) for entry in built_ins().values()]))


def _listed(entry: BuiltIn) -> ListedSystem:
    # A class's docstring explains a parameter in a line `name: meaning`, and a subclass inherits that.
    docs = "\n".join(base.__doc__ or "" for base in reversed(entry.player.__mro__))
    meanings = dict(re.findall(r"^ *(\w+): (.+)$", docs, re.MULTILINE))
    system = find(entry.name)
    defaults = system.settings()
    return ListedSystem(
        name=entry.name,
        aliases=entry.aliases,
        game=entry.game,
        rule=entry.rule,
        progression=goes_on_any_bet(entry.player),
        parameters=[
            ListedParameter(name, defaults.get(name), meanings.get(name, "")) for name in system.parameters()
        ],
    )
