"""The `wagerlab` command. Each subcommand's module is loaded only when it runs."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter
from cyclopts.exceptions import UnknownOptionError

import wagerlab
from wagerlab.cli.streams import OutputLost, guard_streams
from wagerlab.core.errors import WagerlabError
from wagerlab.core.messages import COMMAND_LINE, speaking
from wagerlab.display.blocks import printable

# Each command's name, its module and function or App, and its line in `wagerlab --help`.
_COMMANDS = (
    ("analyze", "questions:analyze", "What a system does to your money: exactly, where that is possible."),
    ("simulate", "questions:simulate", "Play many sessions of a system and estimate how they end."),
    ("compare", "questions:compare", "Put systems side by side, or find their best settings."),
    ("solve", "questions:solve", "The best that anyone could do at roulette or Higher or Lower, and how."),
    ("bankroll", "questions:bankroll", "The least bankroll that seldom goes bust or runs short of a bet."),
    ("play", "play:app", "Play Higher or Lower or roulette, for points or pretend money."),
    ("backtest", "questions:backtest", "Play a system over a log of results, beside what chance predicts."),
    ("spins", "questions:spins", "Read a file of recorded spins and test the wheel for bias."),
    ("web", "web:web", "Lay out chips in the browser and see the true odds at once."),
    ("systems", "questions:systems", "List the built-in systems and their rules."),
    ("bets", "questions:bets", "List a game's bets, their payouts and the house edge."),
)


def _app() -> App:
    app = App(
        name="wagerlab",
        help="The truth about a betting system, at roulette and other games of chance.",
        version=lambda: wagerlab.__version__,
        default_parameter=Parameter(negative=()),
        suppress_keyboard_interrupt=False,
        result_action="return_value",
    )
    for place, (name, target, summary) in enumerate(_COMMANDS):
        app.command(f"wagerlab.cli.{target}", name=name, help=summary, sort_key=place)
    return app


@speaking(COMMAND_LINE)
def run(arguments: Sequence[str]) -> int:
    """Run one command line and return its exit code."""
    try:
        _app()(list(arguments), exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except (WagerlabError, CycloptsError) as error:
        cure = " Add --help to see what the command takes." if isinstance(error, CycloptsError) else ""
        print(f"wagerlab: {printable(_in_other_words(error) or str(error).strip())}{cure}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
    except _Terminated:
        return 128 + signal.SIGTERM
    except OutputLost as lost:
        if isinstance(lost.error, BrokenPipeError):  # as under `| head`
            return 141
        cause = "It is closed" if lost.error.errno == errno.EBADF else lost.error.strerror
        print(f"wagerlab: Cannot write to standard output. {cause}.", file=sys.stderr)
        return 2
    return 0


def _in_other_words(error: Exception) -> str:
    """Return what to write for an unknown option that is a game's own word for one, or else nothing."""
    flag = (
        (error.token.keyword or error.token.value).partition("=")[0]
        if isinstance(error, UnknownOptionError)
        else ""
    )
    if flag in ("--spins", "--rolls", "--hands"):
        return f"Unknown option: {flag}. Write --rounds, which counts the {flag[2:]}."
    if flag in ("--odds", "--decks", "--edge", "--chance"):
        return f"Unknown option: {flag}. It is a house rule, so write --house {flag[2:]}=VALUE."
    return ""


class _Terminated(BaseException):
    """The process was asked to stop. Like Ctrl-C this unwinds the work, so that no draft is left."""


def _terminate(*_: object) -> NoReturn:
    raise _Terminated


def main() -> NoReturn:
    """Run the command line of this process."""
    guard_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's would spin on the cores that simulate
    signal.signal(signal.SIGTERM, _terminate)
    # Imports and exploring make millions of objects that all stay alive, so looking for cycles is waste.
    gc.set_threshold(100_000)
    code = run(sys.argv[1:])
    with suppress(OutputLost):  # what was printed before an error or Ctrl-C
        sys.stdout.flush()
    gc.freeze()
    sys.exit(code)
