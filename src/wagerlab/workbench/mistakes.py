"""Messages as the pages show them: naming controls, and each beside the field that it is about."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import Any

from wagerlab.betting.files import SystemFileError
from wagerlab.core.errors import InputError, WagerlabError
from wagerlab.core.messages import FrontEnd, Message, Place, said
from wagerlab.core.setup import CHOICES, Setup
from wagerlab.core.toml.problems import FileError
from wagerlab.display.blocks import printable
from wagerlab.games.files import GameFileError
from wagerlab.workbench.drafts import Draft
from wagerlab.workbench.pay_tables import PayTableDraft

# The pages take these too, so a message and a control cannot come to differ.
LABELS = {
    "game": "Game",
    "bankroll": "Bankroll",
    "unit": "One unit",
    "goal": "Goal",
    "stop_loss": "Stop-loss",
    "rounds": "Most rounds",
    "on": "Bet on",
    "wheel": "Wheel",
    "zero_rule": "Zero rule",
    "table_min": "Table minimum",
    "table_max": "Table maximum",
    "table_limit": "Whole-table limit",
    "trailing_stop": "Trailing stop",
    "hard_stop": "Hard stop",
    "inside_min": "Inside minimum",
    "inside_max": "Inside maximum",
    "outside_min": "Outside minimum",
    "outside_max": "Outside maximum",
    "visits": "Number of visits",
    "shooters": "Most shooters",
    "hours": "Most hours",
    "pace": "Rounds an hour",
    "over_max": "Over the maximum",
    "when_short": "Short of money",
    "column": "Column",
    "sheet": "Sheet",
    "double_zero": "00 is written as",
    "newest_first": "Order",
    "cards": "Cards in a turn",
}
MENUS = {
    "game": {
        "craps-table": "Craps",
        "blackjack": "Blackjack",
        "baccarat": "Baccarat",
        "dice": "Dice",
        "crash": "Crash",
        "limbo": "Limbo",
        "wager": "A single wager",
        "coin": "Coin",
        "craps": "Craps, line bets only",
    },
    "wheel": {name: name.replace("-", " ").capitalize() for name in CHOICES["wheel"]},
    "zero_rule": {
        "none": "None",
        "la-partage": "La partage",
        "en-prison": "En prison",
        "en-prison-lost": "En prison, then lost",
    },
    "over_max": {"cap": "Lower the bet", "reset": "Start again", "stop": "Leave"},
    "when_short": {"stop": "Leave", "all-in": "Bet what is left", "reset": "Start again"},
    "hard_stop": {"": "No", "true": "Yes"},
    "newest_first": {"": "Find it", "false": "Oldest first", "true": "Newest first"},
}
_LONGEST = 2_000
_A_NUMBER = "This box takes a plain number. For anything else, use the arrow beside it."
# What a page says in place of a message about a file, by the message's code.
_REWORDED = {
    **dict.fromkeys(("unknown-name", "not-a-quantity", "unknown-function", "needs-values"), _A_NUMBER),
    "unknown-stage": "There is no stage to go to. Choose “Stages” under “System”, or remove that action.",
    "which-position": "“{name}” has a value for each position. Choose its value for a bet, or its sum.",
    "not-for-each": "“{name}” has no value for each position. Give it those with its +.",
    "no-kinds": "There are no {name} in {game}. Choose among its own bets.",
    "nothing-to-follow": "There is no “{name}” in {game}. Add a pick of whichever came last.",
    "idle-reset": "In {place}, putting the stake back does nothing. “Start again” puts counters back.",
    "no-cycle": "The cycle's profit is always 0 here. Add a rule that says when to start again.",
    "first-only": "The pick “{name}” always takes just its first position. To bet on each, choose “all”.",
    "unused-pick": "The pick “{name}” is never used. Put a chip on it with its +.",
    "real-only": "Whether a come bet wins depends on when it was made, so it cannot be watched or waited "
    "for. Watch another bet, such as pass, or test whether your own bet on it wins.",
    "unclear-miss": "Many rolls leave {bet} undecided. To test for a loss, choose “your bet on … loses”.",
    "unused-rule": "In {sessions:,} sample sessions {place} never held. Check its condition.",
    "unreached-rule": "{place} was never applied in {sessions:,} sample sessions: {other} came first.",
    "progression-stuck": "The progression never moves on, because {place} is followed in its place.",
}
_OTHERWISE = {  # for wording that shares its code with other mistakes
    r', or (a quantity in quotes|"all")|,? as in [^=.]*([={]|\w\().*?(?=\.( |$))': "",
    r", or write it as max\(1, \.\.\.\)": "",
    r'This takes a number .*, not "(\d+)\.(\d{3})"\.': r"“\1.\2” is unclear: use at most two decimals.",
    "`after`": "“In a row”",
    r"\[results\]": "a result",
    r"step is the place .*": "The step goes with “A list of stakes”. Choose that under “System”.",
}
_FOR_A_FILE = re.compile(r"[`{}\[\]]|\w [=*] |\bquotes\b|\bbraces\b")


class Controls(FrontEnd):
    """How the pages name things. Takes the `labels` that differ on one part of a page."""

    def __init__(self, **labels: str) -> None:
        self._labels = LABELS | labels

    def option(self, name: str, value: str) -> str:
        """Return a control's label, after what to type or choose in it."""
        label = f"“{self._labels.get(name, name.replace('_', ' '))}”"
        if not value:
            return label
        return f"“{MENUS[name][value]}” in {label}" if value in MENUS.get(name, ()) else f"{value} in {label}"

    def command(self, name: str) -> str:
        """Return a question that only the command line answers."""
        return f"the {name} command"

    def place(self, place: str) -> str:
        """Return a rule by its number, and a chip, a counter or a pick by its name, with any stage."""
        part = r'(?:stages\."?(.+?)"?\.)?(?:rules\[(\d+)\].*|(bets|wait\.on|counters|picks)\."?(.+?)"?)'
        if not (found := re.fullmatch(part, place)):
            return place
        stage, rule, kind, name = found.groups()
        named = f"“{name}”" if kind in ("counters", "picks") else f"the chip on {name}"
        return (f"rule {rule}" if rule else named) + (f" of “{stage}”" if stage else "")

    def counting(self, step: str) -> "Controls":
        """Return these controls for a game whose round is called `step`, such as "roll"."""
        return Controls(
            **self._labels
            | {
                name: LABELS[name].replace("round", step).replace("Round", step.title())
                for name in ("rounds", "pace")
            }
        )

    def offers(self, name: str) -> bool:
        """Tell whether a page has a control for an option."""
        return name in self._labels


@dataclass(frozen=True)
class Mistake:
    """A message for the page, and the field to show it beside."""

    field: str | None
    message: str

    @classmethod
    def of(cls, field: str | None, message: str) -> "Mistake":
        """Return a mistake whose text is fit to show, whatever a user's own text in it holds."""
        return cls(field and printable(field), printable(message[:_LONGEST]))


class FormErrors(InputError):
    """Every mistake in a form, where the library stops at the first, so that all can be marked."""

    def __init__(self, errors: Sequence[InputError]) -> None:
        super().__init__(errors[0].message, errors[0].field)
        self.errors = errors


def option_errors(options: Mapping[str, object]) -> list[InputError]:
    """Return an error for each option that is wrong."""
    rest, errors = dict(options), list[InputError]()
    while True:
        try:
            Setup.of(**rest)
            return errors
        except InputError as error:
            errors.append(error)
            if error.field not in rest:
                return errors
            del rest[error.field]
            if error.field == "bankroll":
                rest["bankroll"] = "0.01"  # under any goal, where the default might not be


def on_page(message: Message) -> str:
    """Return a message about a system or a pay table for someone who sees menus and boxes, and no file."""
    if message.code == "in-formula" and isinstance(cause := message.values["cause"], Message):
        return _A_NUMBER if cause.code == "bad-value" and not _is_of_a_menu(cause) else on_page(cause)
    if template := _REWORDED.get(message.code):
        values: dict[str, Any] = {**message.values, "place": Place(message.place or "")}
        text = said(template, **values)
    else:
        text = message.text
        for pattern, words in _OTHERWISE.items():
            text = re.sub(pattern, words, text)
        sentences = re.split(r"(?<=[.?]) (?=[A-Z])", text)
        text = " ".join(filterfalse(_FOR_A_FILE.search, sentences)) or text
    return text[:1].upper() + text[1:]


def _is_of_a_menu(cause: Message) -> bool:
    """Tell whether a formula's mistake is in what was chosen, and not in the text of a box."""
    return cause.text.startswith(("step ", "count looks", "This number", "This has more", "Parentheses"))


def mistakes_in(error: WagerlabError, system: object = None, game: object = None) -> list[Mistake]:
    """Return an error as mistakes. Given the drafts that it is about, each names its own field."""
    if isinstance(error, FormErrors):
        return [mistake for each in error.errors for mistake in mistakes_in(each, system, game)]
    if isinstance(error, GameFileError) and isinstance(game, PayTableDraft):
        return [Mistake.of(game.field_of(problem.path), on_page(problem.cause)) for problem in error.problems]
    if isinstance(error, SystemFileError) and isinstance(system, Draft):
        return [Mistake.of(system.field_of(p.place), on_page(p.cause)) for p in error.problems]
    if error.code in ("bad-house-value", "no-house-value") and isinstance(game, str):
        values = error.message.values
        return [Mistake.of(f"{game}.{values['rule']}", f"This takes {values['wanted']}.")]
    if error.code == "satoshis":  # whose list of options is spaced as a command's
        return [Mistake.of(error.field, re.sub(r"” (?=[+\d])", "”, ", str(error)) + ".")]
    if error.code == "odds-alone":
        line = error.message.values["line"]
        return [Mistake.of("bets", f"These odds go behind a bet on {line}. Put a chip on {line} too.")]
    if isinstance(error, FileError):
        return [Mistake.of("file", str(problem)) for problem in error.problems]
    if (place := error.message.place) and isinstance(system, Draft):  # a part failed during play
        return [Mistake.of(system.field_of(place), on_page(error.message))]
    return [Mistake.of(error.field, str(error))]
