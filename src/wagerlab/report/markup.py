"""Blocks as HTML."""

import html
from collections.abc import Iterable

from wagerlab.report.blocks import Bars, Block, Grid, Heading, printable


def escape(text: str) -> str:
    """Return text that stays text in a page."""
    return html.escape(printable(text))


def to_html(blocks: Iterable[Block]) -> str:
    """Return blocks as a fragment of HTML."""
    return "\n".join(map(_html, blocks))


def _html(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h3>{escape(block.text)}</h3>"
    if isinstance(block, Grid):
        head = _row("th", block.header, block.sides()) if any(block.header) else ""
        body = "".join(_row("td", row, block.sides()) for row in block.rows)
        return f'<div class="grid"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>'
    if isinstance(block, Bars):
        longest = max((size for _, size, _ in block.rows), default=0) or 1
        rows = "".join(
            f'<tr><td>{escape(label)}</td><td>{escape(words)}</td><td style="width:12em">'
            f'<div style="height:0.8em;background:#0072b2;width:{size / longest:.1%}"></div></td></tr>'
            for label, size, words in block.rows
        )
        return f'<table class="bars">{rows}</table>'
    text = f"<strong>{escape(block.text)}</strong>" if block.kind == "verdict" else escape(block.text)
    return f'<p class="{block.kind}">{text}</p>'


def _row(tag: str, cells: Iterable[str], sides: list[str]) -> str:
    pairs = zip(cells, sides, strict=True)
    return "<tr>" + "".join(f'<{tag} style="text-align:{s}">{escape(c)}</{tag}>' for c, s in pairs) + "</tr>"
