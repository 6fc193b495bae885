"""What is said about a record of spins."""

from wagerlab.core.figures import Figure
from wagerlab.core.messages import said
from wagerlab.display.blocks import Bars, Block, Grid, Heading, Paragraph
from wagerlab.display.words import count, plural, rough
from wagerlab.questions.assumptions import note_blocks
from wagerlab.questions.spins.result import Bias, Spins, Streak
from wagerlab.records.account import Reading

_FORMS = {"text": "text", "json": "JSON", "spreadsheet": "a spreadsheet", "list": "a list"}
_ORDER_FROM = {
    "times": "by its times",
    "title": "as the file says",
    "option": "as told",
    "assumed": "assumed (else use {option.newest_first:true})",
}
_WRITTEN = {
    "names": "the names of results",
    "dice": "two dice for each roll",
    "totals": "the totals of two dice",
    "multipliers": "the multiplier that each reached",
    "rolls": "rolls from 0 to 100, with every bet taken as a roll under its chance",
}
_SKIPPED_SHOWN = 8


def spins_blocks(result: Spins) -> list[Block]:
    """Return the blocks that say how the spins were read and what they show."""
    bias, hits = result.bias, result.hits
    needed = [
        (f"1 time in {row.one_in}", f"gains {row.edge:.0%}" if row.edge else "breaks even", rough(row.spins))
        for row in bias.detection
    ]
    return [
        *reading_blocks(result.reading, result.wheel),
        Paragraph(_verdict(bias), "verdict"),
        *note_blocks(result.notes),
        Heading(f"Hits in wheel order, against {result.expected_hits:,.1f} expected"),
        Bars([(f"{row.pocket} {row.colour:<5}", row.hits, f"{row.hits:,}") for row in hits]),
        *_tests(bias),
        Heading("Longest streaks"),
        Grid(("", "longest", "expected", "usually", "remarkable?"), [_streak(s) for s in result.streaks]),
        Heading("Spins needed to detect a bias worth betting on"),
        Grid(("a pocket that comes", "betting on it", "spins needed"), needed, "llr"),
        Paragraph("So many spins find such a pocket 4 times in 5, if nobody knows beforehand which it is."),
    ]


def reading_blocks(reading: Reading, wheel: str, noun: str = "spin") -> list[Block]:
    """Return the blocks that say how a source was read. `noun` is for one of its results."""
    parts = [_FORMS[reading.form]]
    parts += [
        f"{part} '{name}'" for part, name in (("sheet", reading.sheet), ("column", reading.column)) if name
    ]
    if not reading.column and reading.form != "list":
        parts.append("line by line")
    gap = ", " if any(" " in result for result in (*reading.first, *reading.last)) else " "
    wheel += ", as told" if reading.wheel_from == "option" else ", by the zeros seen"
    rows = [
        ("Read as", ", ".join(parts)),
        ("Written as", _WRITTEN[reading.written]) if reading.written else ("Wheel", wheel),
        ("Order", f"{reading.order.replace('-', ' ')}, {said(_ORDER_FROM[reading.order_from])}"),
        (f"First {plural(noun)}", gap.join(reading.first)),
        (f"Last {plural(noun)}", gap.join(reading.last)),
    ]
    skipped = [f"{item.where}: {item.text}" for item in reading.skipped[:_SKIPPED_SHOWN]]
    if more := reading.skipped_count - len(skipped):
        skipped.append(f"and {more:,} more")
    rows += [("" if at else "Skipped", text) for at, text in enumerate(skipped or ["nothing"])]
    source = f" from {reading.source}" if reading.source else ""
    return [Heading(count(reading.count, noun) + source), Grid(("", ""), rows, "ll")]


def p_value(value: float) -> str:
    """Return a p-value to the digits that matter."""
    return "under 0.001" if value < 0.001 else f"{value:.3f}" if value < 0.1 else f"{value:.2f}"


def _estimated(p: Figure) -> str:
    value, low, high = p.value or 0, p.low or 0, p.high or 0
    return "under 0.001" if high < 0.001 else f"{value:.3f} ± {max(high - value, value - low, 0.001):.3f}"


def _verdict(bias: Bias) -> str:
    p = f"p = {_estimated(bias.p)}".replace("= under", "under")
    return {
        "unsound": "These do not look like one wheel's independent spins, so the tests below say nothing "
        "about a wheel.",
        "uneven": f"The hits are more uneven than chance usually makes them ({p}). One fair wheel in 20 "
        "raises this alarm too, and so do slips in recording: test fresh spins before believing it.",
        "too-short": f"No sign of bias ({p}), but there are too few spins to tell.",
        "no-sign": f"No sign of bias ({p}). A small one could still hide: see the spins needed, below.",
    }[bias.verdict]


def _tests(bias: Bias) -> list[Block]:
    chi, number, sector = bias.chi_square, bias.hottest_number, bias.hottest_sector
    chi_p = f"{chi.p:.4f}" if chi.p >= 0.001 else p_value(chi.p)
    chi_p += "" if chi.reliable else " (rough: few spins)"
    name = f"Chi-square, {chi.degrees} degrees of freedom"
    rows = [(name, f"{chi.statistic:,.1f}", f"{chi.degrees:.1f}", chi_p)]
    for label, hits, expected, p in (
        (f"Hottest number: {number.pocket}", number.hits, number.expected, number.p),
        (f"Hottest sector: {' '.join(sector.pockets)}", sector.hits, sector.expected, sector.p),
    ):
        rows.append((label, f"{hits:,}", f"{expected:,.1f}", _estimated(p)))
    return [
        Heading("Tests for bias"),
        Grid(("", "seen", "expected", "p"), rows),
        Paragraph(
            "p is how often a fair wheel looks at least this uneven. Some number and some sector are always "
            f"the hottest, so theirs are compared with the hottest of {bias.fair_wheels:,} simulated fair "
            "wheels. The verdict's p allows for making three tests."
        ),
    ]


def _streak(streak: Streak) -> tuple[str, ...]:
    low, high = streak.usual
    return (
        streak.of.capitalize(),
        f"{streak.longest:,}",
        f"{streak.expected:.1f}",
        f"{low} to {high}" if low < high else str(low),
        f"yes (p {p_value(streak.p)})" if streak.remarkable else "no",
    )
