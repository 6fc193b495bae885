"""How far a chance in a chart may be off."""

from wagerlab.results.analysis import Analysis


def marks_explained(analysis: Analysis, marks: str) -> str:
    """Return a caption's sentence on what the `marks` of uncertainty are, or nothing for an exact result."""
    meaning = {"simulation": "95% intervals", "bounded": "certain bounds"}.get(analysis.method)
    return f" {marks} show {meaning}." if meaning else ""
