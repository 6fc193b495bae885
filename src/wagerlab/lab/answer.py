"""The base of every result that the public functions return."""

import copy
from typing import Any

from wagerlab.core.figures import Figure, Note
from wagerlab.report.blocks import Block


class Answer:
    """A result that mirrors its JSON document. Takes that document.

    Each figure is an attribute with `value`, `low` and `high`, and so is each top-level key.
    """

    def __init__(self, document: dict[str, Any]) -> None:
        self._document = document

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
        from wagerlab.report.markup import to_html

        return to_html(self._blocks())
