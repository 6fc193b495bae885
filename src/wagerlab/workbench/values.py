"""Try other values: a system's main figures at several values of one number.

The page puts a marker where the number stands, so it need not know how the parts of a draft become a file's.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, cast

from wagerlab.betting.catalog import bets_of, find
from wagerlab.betting.places import numbers_of, with_numbers
from wagerlab.core.errors import InputError, WagerlabError
from wagerlab.core.figures import Figure
from wagerlab.core.setup import Setup
from wagerlab.display import words
from wagerlab.engine.simulate.budget import Budget, Budgets
from wagerlab.questions.analyze.method import AnalysisPlan
from wagerlab.questions.analyze.result import Analysis
from wagerlab.questions.analyze.text import worded
from wagerlab.questions.assumptions import exactly
from wagerlab.questions.compare.jobs import Task
from wagerlab.questions.run import Run
from wagerlab.workbench.amounts import list_items, read_amount
from wagerlab.workbench.mistakes import mistakes_in
from wagerlab.workbench.odds import Sender, heeding
from wagerlab.workbench.pay_tables import PayTableDraft
from wagerlab.workbench.requests import WithGame, WorkToVary
from wagerlab.workbench.system_files import SEED

_MOST_VALUES = 15
# Each value gets a small part of an analysis's work, in nominal microseconds, so that all come in seconds.
_SOLVING, _SESSIONS = 6e5, 20_000
_BUDGETS = Budgets(compiled=Budget(3e5), plain=Budget(5e5))
_NO_EDGE = "None of these values gives you an edge: a better chance of leaving ahead is no gain on average."
_FAVOURED = "A cost below 0 is a gain. It comes from the game's odds, and not from the way of betting."


class _Value(NamedTuple):
    """A number, and any + or % that goes with it in a goal or a stop."""

    number: Decimal
    form: str = "{}"

    @classmethod
    def of(cls, typed: str) -> "_Value":
        digits = typed.strip().removeprefix("+").removesuffix("%")
        form = "+" * typed.strip().startswith("+") + "{}" + "%" * typed.strip().endswith("%")
        try:
            return cls(read_amount(digits), form)
        except InputError:
            if "/" in digits or digits.lstrip("-").startswith("0."):  # as odds and factors may be
                with suppress(ValueError, ZeroDivisionError):
                    return cls(round(Decimal(float(Fraction(digits[:20].replace("e", "?")))), 6), form)
            raise

    def __str__(self) -> str:
        return self.form.format(f"{self.number.normalize() + 0:f}")


def tried(work: WorkToVary, send: Sender) -> dict[str, object]:
    """Return the JSON of the figures at each value. Those found so far are sent on the way."""
    run_at, now = _varying(work), None
    is_fractional_odds = "/" in work.now and work.options.get("wager.odds") == str(work.marker)
    with suppress(InputError):
        now = None if is_fractional_odds else _Value.of(work.now)  # as a decimal, they would be other odds
    values = _typed(work.values) or _around(now, work)
    plan = AnalysisPlan.of(seed=SEED, workers=1, progress=heeding(send))
    plan = plan.simulating(sessions=_SESSIONS, budgets=_BUDGETS)
    found: dict[_Value, Analysis] = {}
    refused: dict[_Value, str] = {}
    for left, value in zip(range(len(values) - 1, -1, -1), values, strict=True):
        try:
            run = run_at(value)
            solved = Task(_MOST_VALUES, solve_within=_SOLVING).analysis(run, plan)
            found[value] = solved or cast(Analysis, Task(_MOST_VALUES, solve_within=0).analysis(run, plan))
        except WagerlabError as error:
            refused[value] = mistakes_in(error, work.system, work.game)[0].message
        if left:
            send(_shown(values, now, found, refused))
    return _shown(values, now, found, refused)


def _varying(work: WorkToVary) -> Callable[[_Value], Run]:
    """Return what gives the run with a value in the marker's place: in an option, the game or the system."""
    marker, stated = str(work.marker), work.stated()
    options = [name for name, typed in work.options.items() if typed == marker]
    game = work.game.model_dump_json() if isinstance(work.game, PayTableDraft) else ""
    numbers = numbers_of(stated) if isinstance(stated, dict) else {}
    signs = {place: number / work.marker for place, number in numbers.items() if abs(number) == work.marker}
    if not (options or signs or marker in game):
        raise InputError("Other values cannot be tried here. Type one in the box.", code="not-varied")

    def run_at(value: _Value) -> Run:
        if not options and value.form != "{}":
            raise InputError("This takes a plain number.", code="not-a-number")
        own = PayTableDraft.model_validate_json(game.replace(marker, str(value))) if game else work.game
        typed = work.options | dict.fromkeys(options, str(value))
        asked = WithGame(options=typed, game=own)
        plain = float(value.number) if value.number % 1 else int(value.number)
        changes = {place: int(sign) * plain for place, sign in signs.items()}
        layout = bets_of(asked.found_game, asked.keywords().get("wheel"))
        return Run.of(find(with_numbers(stated, changes) if signs else stated, layout), None, asked.session())

    return run_at


def _typed(text: str) -> list[_Value]:
    values = sorted({_Value.of(item) for item in _signed(text)})
    if len(values) > _MOST_VALUES:
        raise InputError("Give at most {most} values.", code="too-many-values", most=_MOST_VALUES)
    if len({value.form for value in values}) > 1:
        raise InputError("Write all the values in one way: with + or %, or without.", code="mixed-values")
    return values


def _signed(text: str) -> Iterator[str]:
    """Yield the items of a list, in which a dash is a minus and a range is refused."""
    for word in text.split():
        yield from list_items(word) if "-" not in word else filter(None, word.split(","))


def _around(now: _Value | None, work: WorkToVary) -> list[_Value]:
    """Return round values on both sides of the present one, or of a likely one if its box is empty."""
    option = next((name for name, typed in work.options.items() if typed == str(work.marker)), "")
    start = Decimal(Setup().bankroll)
    with suppress(InputError):
        start = read_amount(work.options.get("bankroll", ""))
    likely = {"goal": start * 6 / 5, "rounds": Decimal(200), "visits": Decimal(20)}
    likely |= {"shooters": Decimal(10), "hours": Decimal(4)}
    usual = start / 2 if option.endswith(("_max", "_limit", "_loss", "_stop")) else Decimal(1)
    number, form = now or _Value(likely.get(option, usual))
    origin = start if option == "goal" and form == "{}" and number > start else 0
    size, sign = abs(number - origin), -1 if number < 0 else 1
    tens = Decimal(10) ** math.floor(math.log10(size / 4 or 1))
    steps = [step for by in (1, 2, Decimal("2.5"), 5) if (step := by * tens) % 1 == 0 or size % 1]
    step = max([step for step in steps if step <= size / 4], default=Decimal(1))
    step = Decimal("0.25") if size % 1 and size < 4 and size * 4 % 1 == 0 else step
    sizes = [each for at in range(-4, 9) if (each := size + at * step) > 0 or not at][:9]
    return sorted(_Value(origin + sign * each, form) for each in sizes)


def _shown(
    values: list[_Value], now: _Value | None, found: dict[_Value, Analysis], refused: dict[_Value, str]
) -> dict[str, object]:
    analyses = list(found.values())
    rows = [
        {
            "text": str(value),
            "at": float(value.number),
            "is_now": value == now,
            "idle": analysis.figures["wagered"].high == 0,
            "figures": dict(_figures(analysis)),
        }
        for value, analysis in found.items()
    ]
    left_out = (
        f"Left out: {words.listed([*map(str, refused)])}. {next(iter(refused.values()))}" if refused else ""
    )
    return {
        "values": [*map(str, values)],
        "across": [float(values[0].number), float(values[-1].number)],
        "rows": rows,
        "left_out": left_out,
        "moral": _FAVOURED if any(analysis.favours_player for analysis in analyses) else _NO_EDGE,
        "how": _how(analyses),
    }


def _figures(analysis: Analysis) -> Iterator[tuple[str, dict[str, object]]]:
    def shown(label: str, figure: Figure, text: str, spread: str) -> dict[str, object]:
        return {"label": label, **figure.to_dict(), "text": text, "range": spread}

    for name in ("ahead", *["goal"] * bool(analysis.setup.goal), "bust"):
        label, text, spread = worded(analysis, name)
        yield name, shown(label, analysis.figures[name], text, spread)
    if visits := analysis.visits:
        ahead = visits.figures["ahead"]
        in_words = words.value_and_range(visits.method, ahead, words.chance)
        yield "visits", shown("Ahead after all visits", ahead, *in_words)
    cost = analysis.cost
    yield "cost", shown("Average cost", cost, *words.value_and_range(analysis.method, cost, words.mean))


def _how(analyses: list[Analysis]) -> str:
    if sessions := [analysis.setup.sessions or 0 for analysis in analyses if analysis.sampled]:
        return (
            f"Figures with a range are estimates from {'at least ' * (len({*sessions}) > 1)}"
            f"{min(sessions):,} sessions, with 95% intervals. Where ranges overlap, the gap may be luck."
        )
    if all(analysis.method == "exact" for analysis in analyses):
        return f"These figures are {exactly(analysis.setup for analysis in analyses)}."
    return "These figures are computed, and certain to lie within any ranges shown."
