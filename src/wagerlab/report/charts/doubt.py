"""How far a chance in a chart may be off."""

from collections.abc import Mapping
from typing import Any

from wagerlab.core.figures import Figure


def interval(document: Mapping[str, Any], chance: float) -> dict[str, Any]:
    """Return a chance summed from one of a result's distributions, with its bounds or its 95% interval."""
    if document["method"] == "simulation":
        from wagerlab.engine.simulate.estimates import share

        sessions = document["setup"]["sessions"]
        return share(min(sessions, round(chance * sessions)), sessions).to_dict()
    dropped = document["dropped"] if document["method"] == "bounded" else 0
    return Figure(chance, chance, min(1, chance + dropped)).to_dict()


def doubt(document: Mapping[str, Any], marks: str) -> str:
    """Return a caption's sentence on what the `marks` of uncertainty are, or nothing for an exact result."""
    meaning = {"simulation": "95% intervals", "bounded": "certain bounds"}.get(document["method"])
    return f" {marks} show {meaning}." if meaning else ""
