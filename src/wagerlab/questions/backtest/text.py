"""What is said about a system's results on recorded spins."""

import math
import re
from collections.abc import Iterator
from itertools import chain, groupby, repeat

from wagerlab.core.figures import Figure
from wagerlab.core.messages import said
from wagerlab.display import words
from wagerlab.display.blocks import Block, Grid, Heading, Paragraph
from wagerlab.display.spreadsheet import to_csv
from wagerlab.display.words import in_words
from wagerlab.questions.analyze.endings import WHOLES
from wagerlab.questions.analyze.text import CHANCES, MEASURES, SIDES, label
from wagerlab.questions.analyze.usage import usage_blocks
from wagerlab.questions.assumptions import assumption_blocks, note_blocks
from wagerlab.questions.backtest.result import Backtest, Prediction
from wagerlab.questions.spins.text import p_value, reading_blocks
from wagerlab.questions.trace.result import SessionEnd
from wagerlab.questions.trace.text import how_it_ended, roll_out_blocks, rounds_grid

_METHODS = {
    "exact": "computed exactly",
    "bounded": "computed to within the ranges shown",
    "simulation": "simulated, with 95% intervals",
}


def backtest_blocks(result: Backtest) -> list[Block]:
    """Return the verdict, how the spins were read, the assumptions, the figures and any trace."""
    return [
        *_trace(result),
        Paragraph(_verdict(result), "verdict"),
        *note_blocks(result.notes),
        *usage_blocks(result.usage),
        *reading_blocks(result.reading, result.setup.options.wheel, logged(result)),
        *assumption_blocks(result.setup),
        *_figures(result),
        *_rolled_out(result),
        *_unfinished(result),
    ]


def sessions_csv(result: Backtest) -> str:
    """Return a row for each session, with an unfinished one last."""
    last = result.unfinished
    rows, first = [], 1
    sessions = [*result.sessions, *([SessionEnd("unfinished", last.rounds, last.final)] if last else [])]
    start = result.setup.start
    rolls_after = chain(result.rolls_after or (), repeat(0))
    for number, session in enumerate(sessions, 1):
        rows.append(
            (number, first, session.ending, session.rounds, session.final, round(session.final - start, 3))
        )
        first += session.rounds + next(rolls_after)
    draw = re.sub(r"\W", "_", result.setup.game.words.draw)
    return to_csv(("session", f"first_{draw}", "ending", "rounds", "final", "net"), rows)


def _verdict(result: Backtest) -> str:
    net, sessions, chance = result.net, result.sessions, result.chance
    outcome = f"{'won' if net > 0 else 'lost'} {words.money(abs(net))}" if net else "broke even"
    spread = words.count(len(sessions), "session") + " and an unfinished one" * bool(result.unfinished)
    opening = f"On these {words.plural(logged(result))} {result.setup.name} {outcome} in all"
    opening += f", over {spread}." if sessions else ", in one unfinished session."
    if not chance:
        return f"{opening} One record says nothing about the next."
    final = chance.figures["final"].figure
    change = None if final.value is None else final.value - result.setup.start
    if change is not None and chance.method == "exact" and abs(change) >= 0.005:
        verb = "gains" if change > 0 else "loses"
        opening += (
            f" {_by_luck(result).capitalize()} it {verb} {words.mean(abs(change))} a session on average."
        )
    if any(row.remarkable for row in chance.figures.values()):
        return (
            f"{opening} Some figures are further from chance than is usual. That happens by luck in up to 1 "
            "record in 20, and more often if you tried several systems on it. No system changes the odds."
        ) + said("", cure=" Check the record with {command.spins}." * result.setup.game.has_wheel)
    luck = (
        "The gain is luck: no" if net > 0 and (edge := result.setup.edge) is not None and edge >= 0 else "No"
    )
    return f"{opening} {luck} figure is further from chance than is usual."


def logged(result: Backtest) -> str:
    """Return what the log has one of for each result, such as "spin" or "hand"."""
    return "roll" if result.reading.written in ("dice", "totals") else result.setup.game.words.draw


def _by_luck(result: Backtest) -> str:
    return f"{'on' if result.setup.game.has_wheel else 'at'} {predicted_for(result)}"


def predicted_for(result: Backtest) -> str:
    """Return the wheel or the odds that the prediction is for, within a sentence."""
    if not result.setup.game.has_wheel:
        return "the chance that you gave" if result.setup.game.words.premise else "the game's stated chances"
    return "the game file's wheel" if result.setup.game.layout else "a fair wheel"


def shown_figures(result: Backtest) -> list[str]:
    """Return the figures worth a row, with going bust and hitting a stop after the endings that hold them."""
    predicted = {name: row.figure for name, row in result.chance.figures.items()} if result.chance else {}
    names = [
        "goal",
        "bust",
        "broke",
        "stop_loss",
        *["at_stop"] * result.setup.options.hard_stop,
        "time",
        "quit",
    ]
    seen = {name for name, figure in result.figures.items() if figure.value}
    seen |= {name for name, figure in predicted.items() if (figure.value or 0) >= words.NEVER}
    means = [name for name in MEASURES if name in predicted or name in ("final", "rounds", "wagered")]
    chances = [name for name in (*names, *SIDES) if WHOLES.get(name, name) in seen]
    return [name for name in (*chances, *means) if name in result.figures]


def _figures(result: Backtest) -> list[Block]:
    if not result.sessions:
        return []
    chance, rows = result.chance, []
    for name in shown_figures(result):
        seen, title = result.figures[name], label(result.setup, name)
        expected, remarkable = _by_chance(chance, name)
        if name in WHOLES:  # only the whole is tested
            title, remarkable = f"  of which {title.lower()}", ""
        title += ", mean" * (name not in CHANCES)
        rows.append((title, _number(name, seen.value), _range(name, seen), expected, remarkable))
    blocks: list[Block] = [
        Heading(f"{words.count(len(result.sessions), 'finished session')}, beside chance"),
        Grid(("", "seen", "95% interval", "by chance", "remarkable?"), rows),
    ]
    if chance:
        text = (
            f"By chance is the same system {_by_luck(result)}, {_METHODS[chance.method]}. "
            "A difference is remarkable if p, which allows for looking at all these figures, is 0.05 or less."
        )
        blocks.append(Paragraph(text))
    return blocks


def _by_chance(chance: Prediction | None, name: str) -> tuple[str, str]:
    if not chance or not (predicted := chance.figures.get(name)):
        return "unknown", "cannot tell"
    value = in_words(chance.method, predicted.figure, words.chance if name in CHANCES else words.mean)
    if predicted.p is None:
        return value, "cannot tell"
    under = predicted.p_under
    p = f"under {math.ceil(1000 * under) / 1000}" if under else p_value(predicted.p)
    return value, f"yes (p {p})" if predicted.remarkable else "no"


def _number(name: str, value: float | None) -> str:
    if value is None:
        return "unknown"
    return words.chance(value, 1) if name in CHANCES else words.mean(value)


def _range(name: str, figure: Figure) -> str:
    return " to ".join(dict.fromkeys(_number(name, end) for end in (figure.low, figure.high)))


def _rolled_out(result: Backtest) -> list[Block]:
    if result.rolls_after is None:
        return []
    text = "Each session starts with a come-out roll, wherever the last one ended."
    if rolls := sum(result.rolls_after):
        text += (
            f" Line and come bets left at an ending were decided by the log's next rolls, {rolls:,} in all."
        )
    return [Paragraph(text)]


def _unfinished(result: Backtest) -> list[Block]:
    if not (last := result.unfinished):
        return []
    game = result.setup.game
    step = "round" if game.has_wheel else game.words.round
    chips = ", with any chips on the table" * (result.rolls_after is not None)
    text = (
        f"The {words.plural(logged(result))} ran out {words.count(last.rounds, step)} into the last session, "
        f"at a bankroll of {words.money(last.final)}{chips}. It counts in the total only."
    )
    return [Paragraph(text)]


def _trace(result: Backtest) -> Iterator[Block]:
    sessions, step = result.sessions, result.setup.game.words.round
    for number, rows in groupby(result.trace or (), lambda row: row.session or 0):
        session, rounds = sessions[number - 1] if number <= len(sessions) else None, list(rows)
        played = last.rounds if (last := session or result.unfinished) else len(rounds)
        ending = "unfinished"
        if session:
            ending = how_it_ended(result.setup, session, rounds[:played])
            ending += f", leaving with {words.money(session.final)}"
        yield Heading(f"Session {number:,}: {ending}")
        yield rounds_grid(rounds[:played], step)
        yield from roll_out_blocks(rounds[played:], step)
