"""The ways in which a session ends, under their true names.

The engine's endings `bust` and `stop_loss` each cover two things that a player tells apart. People are always
shown the parts: only losing everything is going bust, and only reaching a stop is hitting it.
"""

from typing import NamedTuple

from wagerlab.core.figures import Figure
from wagerlab.display.words import NEVER, count, plural
from wagerlab.questions.analyze.result import Analysis
from wagerlab.questions.description import Description

ENDINGS = ("goal", "broke", "short", "at_stop", "before_stop", "time", "quit")  # their chances add up to 1
WHOLES = {"broke": "bust", "short": "bust", "at_stop": "stop_loss", "before_stop": "stop_loss"}


class ShownEnding(NamedTuple):
    """An ending's figure by `name`, its `label` in a table, and the `deed` that follows "You"."""

    name: str
    label: str
    deed: str
    figure: Figure


def shown_endings(analysis: Analysis) -> list[ShownEnding]:
    """Return the endings that happen, and those that a player will look for even if they do not.

    A saved result that lacks the parts of an ending has the whole in their place.
    """
    options, figures = analysis.setup.options, analysis.figures
    expected = {"goal": options.goal, "broke": True, "at_stop": options.nearest_stop}
    expected["time"] = options.has_length
    names = [name for name in ENDINGS if expected.get(name) or name not in figures or happens(figures[name])]
    names = list(dict.fromkeys(name if name in figures else WHOLES[name] for name in names))
    return [
        ShownEnding(name, *ending_words(analysis.setup, name), figures[name])
        for name in names
        if name != "stop_loss" or options.nearest_stop
    ]


def happens(figure: Figure) -> bool:
    """Tell whether a chance was seen, or found to be worth a thought. Mere doubt does not count."""
    return (figure.low or 0) > 0 and (figure.value or 0) >= NEVER


def ending_words(setup: Description, name: str) -> tuple[str, str]:
    """Return the label and the deed of one of ENDINGS, or of `bust` or `stop_loss` as a whole."""
    options, stop = setup.options, stop_name(setup)
    at_maximum = options.over_max == "stop"
    if name == "stop_loss" and not options.hard_stop:
        name = "at_stop"
    if name == "bust" and not setup.game.for_money:
        name = "broke"
    return {
        "goal": ("Reach the goal", "reach the goal"),
        "bust": ("Go bust or run short", "go bust or run short of the next bet"),
        "broke": ("Go bust", "go bust"),
        "short": ("Run short of the next bet", "run short of the next bet"),
        "stop_loss": (f"Leave at or before {stop}", f"leave at or before {stop}"),
        "at_stop": (f"Hit {stop}", f"hit {stop}"),
        "before_stop": (f"Leave before {stop}", f"leave before a bet that could pass {stop}"),
        "time": _to_the_end(setup),
        "quit": (
            "Leave by a rule or a limit" if at_maximum else "The system leaves",
            "leave by the system's rules" + " or at the table's maximum" * at_maximum,
        ),
    }[name]


def _to_the_end(setup: Description) -> tuple[str, str]:
    options, step = setup.options, setup.game.words.round
    lengths = [(most, what) for most, what in ((options.rounds, step), (options.shooters, "shooter")) if most]
    if not lengths:
        return "Never end", "are still playing"
    played = " or ".join(
        f"all {count(most, what)}" if most > 1 else f"the one {what}" for most, what in lengths
    )
    return f"Play all the {' or '.join(plural(what) for _, what in lengths)}", f"play {played}"


def stop_name(setup: Description) -> str:
    """Return the stops that are set, within a sentence."""
    if setup.options.stop_loss and setup.options.trailing_stop:
        return "either stop"
    return "the trailing stop" if setup.options.trailing_stop else "the stop-loss"
