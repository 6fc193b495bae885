"""The base of every result that the public functions return."""

import copy
import os
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from wagerlab.core.errors import InputError, did_you_mean
from wagerlab.core.figures import Figure, Note
from wagerlab.core.files import write_atomically
from wagerlab.report.blocks import Block

if TYPE_CHECKING:
    import matplotlib.figure

    from wagerlab.lab.repeat import Recipe
    from wagerlab.report.page.render import Page

_NOTEBOOK_ROWS = 200


class Answer:
    """A result that mirrors its JSON document. Takes that document, and what it was made from.

    Each figure is an attribute with `value`, `low` and `high`, and so is each top-level key.
    """

    def __init__(self, document: dict[str, Any], recipe: "Recipe | None" = None) -> None:
        self._document = document
        self._recipe = recipe

    def to_dict(self) -> dict[str, Any]:
        """Return the document that `--json` prints."""
        return copy.deepcopy(self._document)

    @property
    def figures(self) -> dict[str, Figure]:
        """Every figure, by name."""
        return {name: Figure(**figure) for name, figure in self._document.get("figures", {}).items()}

    @property
    def notes(self) -> list[Note]:
        """What the reader should know, each with a `code` and a `text`."""
        return [Note(**note) for note in self._document.get("notes", [])]

    def rows(self) -> list[dict[str, Any]]:
        """Return the result's table as a dict for each row, ready for `pandas.DataFrame`."""
        return [{"figure": name, **figure.to_dict()} for name, figure in self.figures.items()]

    def plot(self, *names: str) -> "matplotlib.figure.Figure":
        """Return a Matplotlib figure with the report's charts, or with those named, such as "fan"."""
        from wagerlab.report.charts.canvas import to_figure

        charts = {chart.name: chart for chart in self._page().charts}
        if not charts:
            raise InputError("This result has no charts. Print it, or plot its rows() yourself.")
        for name in names:
            if name not in charts:
                hint = did_you_mean(str(name), charts)
                raise InputError(f"There is no chart '{name}'.{hint} The charts are {', '.join(charts)}.")
        return to_figure([charts[name] for name in names or charts])

    def to_html(self) -> str:
        """Return the report: one page, under 1 MB, that needs no other file and no network."""
        from wagerlab.report.page.render import render

        command, how = self._recipe.written() if self._recipe else ("", "")
        return render(replace(self._page(), command=command, how=how))

    def save_report(self, path: str | os.PathLike[str]) -> None:
        """Write the report to a file, replacing any that is there in one step."""
        write_atomically(path, self.to_html())

    def _page(self) -> "Page":
        """Return what the report holds."""
        from wagerlab.report.page.contents import plain_page

        return plain_page(f"wagerlab {self._document.get('command', '')}", self._blocks())

    def _blocks(self) -> list[Block]:
        """Return what the result says to people."""
        raise NotImplementedError

    def __getattr__(self, name: str) -> Any:
        document = self.__dict__.get("_document", {})
        if name in document.get("figures", {}):
            return Figure(**document["figures"][name])
        if name in document:
            return document[name]
        raise AttributeError(f"This result has no '{name}'.")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._document, *self._document.get("figures", {})})

    def __repr__(self) -> str:
        from wagerlab.report.terminal import to_text

        return to_text(self._blocks())

    def _repr_html_(self) -> str:
        from wagerlab.report.page.markup import abridged, to_html

        return to_html(abridged(self._blocks(), _NOTEBOOK_ROWS))
