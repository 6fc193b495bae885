"""How far a chance in a chart may be off."""

from wagerlab.core.figures import Figure
from wagerlab.results.analysis import Analysis


def interval(analysis: Analysis, chance: float) -> Figure:
    """Return a chance summed from one of a result's distributions, with its bounds or its 95% interval."""
    if sessions := analysis.setup.sessions:
        from wagerlab.engine.simulate.estimates import share

        return share(min(sessions, round(chance * sessions)), sessions)
    dropped = (analysis.dropped or 0) if analysis.method == "bounded" else 0
    return Figure(chance, chance, min(1, chance + dropped))


def marks_explained(analysis: Analysis, marks: str) -> str:
    """Return a caption's sentence on what the `marks` of uncertainty are, or nothing for an exact result."""
    meaning = {"simulation": "95% intervals", "bounded": "certain bounds"}.get(analysis.method)
    return f" {marks} show {meaning}." if meaning else ""
