"""The commands that ask a question. Each hands its flags to the public function of the same name."""

import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, cast

from cyclopts import App, Parameter

import wagerlab
from wagerlab.cli.cluster import connected
from wagerlab.cli.options import (
    BankrollOptions,
    Effort,
    Force,
    GameName,
    HouseRules,
    Json,
    ReadingOptions,
    Report,
    SessionOptions,
    Sessions,
    SolveOptions,
    SpinsFile,
    SystemName,
)
from wagerlab.cli.output import emit, working
from wagerlab.core import outputs
from wagerlab.core.errors import InputError
from wagerlab.core.messages import Option
from wagerlab.core.setup import MOST_SESSIONS, Same, whole
from wagerlab.display.blocks import printable

_USUAL, _USUAL_EFFORT, _AS_FOUND = SessionOptions(), Effort(), ReadingOptions()
_USUAL_FOR_BANKROLL, _USUAL_FOR_SOLVE = BankrollOptions(), SolveOptions()
_SYSTEMS = "Built-ins' names or files. Each may be followed by its own settings: flat game=craps unit=5."
_VARY = "Sweep an option, house rule, parameter or file's number: unit=5,10,25 or decks=4..8. Repeatable."
_BEST = "Find the best cell by a figure, such as goal, ahead, bust, median, growth, cost or rounds."
_WHERE = 'A limit that the best must keep to, in quotes: "bust<10%". Repeatable.'
_WHEELS = "european, american, triple-zero or no-zero."

solve = App(name="solve", help="The best that anyone could do, and how.")


@contextmanager
def _at_work(label: str, effort: Effort) -> Iterator[dict[str, Any]]:
    """Yield the keywords that say where and how a public function is to work."""
    with connected(effort.cluster) as executor, working(label) as progress, _in_satoshis():
        yield {"seed": effort.seed, "workers": effort.workers, "executor": executor, "progress": progress}


@contextmanager
def _in_satoshis() -> Iterator[None]:
    """Where an amount is in fractions of a bitcoin, give the whole command again in satoshis."""
    try:
        yield
    except InputError as error:
        typed = shlex.join(["wagerlab", *sys.argv[1:]])
        if (
            not isinstance(same := error.values.get("same"), Same)
            or f"{Option(error.field or '')}" not in typed
        ):
            raise
        for name, amount in same.amounts:
            typed = re.sub(rf"(?<= {Option(name)}[ =])\S+", amount, typed)
        text = "Money has two decimals, so {option:{value}} is too fine. Count in whole satoshis:\n  {typed}"
        raise InputError(
            text, error.field, code=error.code, value=error.values["value"], typed=typed
        ) from None


def _check_report(path: str | None, force: bool, *other_files: str | None) -> None:
    """Refuse a report's path before the work, and not after it."""
    if path is not None:
        outputs.report_kind(path).check(path, force, other_files)


def analyze(
    system: SystemName,
    /,
    *,
    options: SessionOptions = _USUAL,
    exact: Annotated[bool, Parameter(help="Work longer, and refuse rather than simulate.")] = False,
    sessions: Sessions = None,
    effort: Effort = _USUAL_EFFORT,
    csv: Annotated[str | None, Parameter(show=False)] = None,
    report: Report = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """What a system does to your money: exactly where that is possible, else by simulation."""
    if csv is not None:
        text = "An exact analysis has no sessions to list. Use `wagerlab simulate --csv`."
        raise InputError(text, "csv", code="no-sessions")
    _check_report(report, force, system, options.game)
    with _at_work("Analysing", effort) as how:
        answer = wagerlab.analyze(system, exact=exact, sessions=sessions, **how, **options.keywords())
    emit(answer, json, report, force)


def simulate(
    system: SystemName,
    /,
    *,
    options: SessionOptions = _USUAL,
    sessions: Sessions = None,
    effort: Effort = _USUAL_EFFORT,
    engine: Annotated[str, Parameter(help="auto, compiled or python.")] = "auto",
    trace: Annotated[bool, Parameter(help="Print one session round by round instead.")] = False,
    session: Annotated[str | None, Parameter(help="With --trace and --seed: which session, from 1.")] = None,
    csv: Annotated[str | None, Parameter(help="Also write a row for each session to this CSV file.")] = None,
    report: Report = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Play many sessions of a system and estimate how they end."""
    if trace and (report, csv) != (None, None):
        text = "{option} is for many sessions, and {option.trace} shows one. Leave out one of them."
        raise InputError(text, "csv" if report is None else "report", code="trace-is-one-session")
    if session is not None and not trace:
        text = "{option:N} goes with {option.trace}. For how many to play, write {option.sessions}."
        raise InputError(text, "session", code="session-needs-trace")
    if (
        session
        and sessions
        and whole("session", session, 1, MOST_SESSIONS) > whole("sessions", sessions, 1, MOST_SESSIONS)
    ):
        text = "There is no session {session} among {sessions}. They are numbered from 1."
        raise InputError(text, "session", code="no-such-session", session=session, sessions=sessions)
    _check_report(report, force, system, options.game, csv)
    keywords = options.keywords()
    if trace:
        with working("Simulating"), _in_satoshis():
            rounds = wagerlab.trace(system, seed=effort.seed, session=session, **keywords)
        return emit(rounds, json)
    with _at_work("Simulating", effort) as how:
        how |= {"sessions": sessions, "engine": engine}
        answer = wagerlab.simulate(system, csv=csv, force=force, **how, **keywords)
    if csv is not None:
        print(f"Wrote a row for each session to {printable(csv)}", file=sys.stderr)
    emit(answer, json, report, force)


def compare(
    *systems: Annotated[str, Parameter(help=_SYSTEMS)],
    vary: Annotated[list[str] | None, Parameter(help=_VARY)] = None,
    best: Annotated[str | None, Parameter(help=_BEST)] = None,
    where: Annotated[list[str] | None, Parameter(help=_WHERE)] = None,
    options: SessionOptions = _USUAL,
    exact: Annotated[bool, Parameter(help="Work longer, and fail a cell rather than simulate it.")] = False,
    sessions: Sessions = None,
    effort: Effort = _USUAL_EFFORT,
    csv: Annotated[str | None, Parameter(help="Write every figure to this CSV file.")] = None,
    report: Report = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Put systems side by side under one set-up, sweep options over a grid, or find the best settings."""
    _check_report(report, force, *systems, options.game, csv)
    if csv is not None:
        outputs.COMPARISON.check(csv, force, [*systems, options.game])
    with _at_work("Comparing", effort) as how:
        how |= {"vary": vary, "best": best, "where": where, "exact": exact, "sessions": sessions}
        answer = wagerlab.compare(*systems, **how, **options.keywords())
    if csv is not None:
        outputs.COMPARISON.check(csv, force, answer.recipe.inputs() if answer.recipe else ())
        outputs.COMPARISON.write(csv, answer.to_csv(), force)
    emit(answer, json, report, force)


def bankroll(
    system: SystemName,
    /,
    *,
    risk: Annotated[
        str | None, Parameter(help="The chance that you accept of going bust or running short. Default: 1%.")
    ] = None,
    options: BankrollOptions = _USUAL_FOR_BANKROLL,
    sessions: Sessions = None,
    effort: Effort = _USUAL_EFFORT,
    json: Json = False,
) -> None:
    """The least bankroll, in whole units, that goes bust or runs short of a bet as seldom as you ask."""
    with _at_work("Searching", effort) as how:
        answer = wagerlab.bankroll(system, risk=risk, sessions=sessions, **how, **options.keywords())
    emit(answer, json)


def backtest(
    system: SystemName,
    file: SpinsFile,
    /,
    *,
    reading: ReadingOptions = _AS_FOUND,
    options: SessionOptions = _USUAL,
    trace: Annotated[bool, Parameter(help="Also print the rounds, up to 10,000.")] = False,
    csv: Annotated[str | None, Parameter(help="Write the sessions to this CSV file.")] = None,
    effort: Effort = _USUAL_EFFORT,
    report: Report = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Play a system over recorded spins, or a log of another --game, beside what chance predicts."""
    _check_report(report, force, system, file, options.game, csv)
    if csv is not None:
        outputs.BACKTEST.check(csv, force, [system, file, options.game])
    with _at_work("Backtesting", effort) as how:
        answer = wagerlab.backtest(
            system, file, trace=trace, **how, **reading.keywords(), **options.keywords()
        )
    if csv is not None:
        outputs.BACKTEST.write(csv, answer.to_csv(), force)
    emit(answer, json, report, force)


def spins(
    file: SpinsFile,
    /,
    *,
    reading: ReadingOptions = _AS_FOUND,
    wheel: Annotated[str | None, Parameter(help=f"{_WHEELS} Default: by the zeros seen.")] = None,
    save_wheel: Annotated[
        str | None, Parameter(help="Write the wheel that the spins support to this .toml file, for --game.")
    ] = None,
    report: Report = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Read a file of recorded spins, say how it was read, and test the wheel for bias."""
    _check_report(report, force, file, save_wheel)
    how: dict[str, Any] = {"wheel": wheel, "save_wheel": save_wheel, "force": force}
    answer = wagerlab.spins(file, **how, **reading.keywords())
    emit(answer, json, report, force)
    if save_wheel is not None:
        from wagerlab.questions.spins.supported_wheel import how_it_was_weighed

        path, weighed = printable(save_wheel), how_it_was_weighed(answer.bias.alarm)
        print(f"Wrote the wheel to {path}. {weighed} To play it, give --game {path}.", file=sys.stderr)


@solve.command(sort_key=0)
def roulette(
    *,
    options: SolveOptions = _USUAL_FOR_SOLVE,
    full: Annotated[bool, Parameter(help="Print every row of a long policy.")] = False,
    json: Json = False,
) -> None:
    """The highest chance of reaching --goal, and the bets that attain it."""
    from wagerlab.games.registry import find_game

    keywords = options.keywords()
    game = find_game(keywords.pop("game", None))
    if not game.for_money:
        text = "For {title}, write `wagerlab solve {game}`."
        raise InputError(text, "game", code="other-game", title=game.words.title, game=game.name)
    with working("Solving") as progress:
        answer = wagerlab.solve(cast(Any, game), full=full, progress=progress, **keywords)
    emit(answer, json)


@solve.command(sort_key=1)
def higher_lower(
    *,
    cards: Annotated[str | None, Parameter(help="The cards of a turn. Default: 10.")] = None,
    beat: Annotated[str | None, Parameter(help="A score to finish above. Default: the computer's.")] = None,
    json: Json = False,
) -> None:
    """The second player's best chance to win, and the best first move for each card."""
    with working("Solving") as progress:
        how: dict[str, Any] = {"cards": cards, "beat": beat}
        answer = wagerlab.solve("higher-lower", progress=progress, **how)
    emit(answer, json)


def systems(*, json: Json = False) -> None:
    """List the built-in systems, with the rule and the parameters of each."""
    emit(wagerlab.systems(), json)


def bets(
    *,
    game: GameName = None,
    house: HouseRules = None,
    wheel: Annotated[str | None, Parameter(help=_WHEELS)] = None,
    zero_rule: Annotated[
        str | None, Parameter(help="none (default), la-partage, en-prison, en-prison-lost.")
    ] = None,
    json: Json = False,
) -> None:
    """List the bets of roulette or another game, with the payout, the chance and the house edge of each."""
    how: dict[str, Any] = {"game": game, "house": house, "wheel": wheel, "zero_rule": zero_rule}
    emit(wagerlab.bets(**how), json)
