"""System files and links on their way into the workbench and out of it, and the command that goes with one.

A system file holds no bankroll or table rules. The workbench writes them in the file's first line, as a
comment with the command that gives the same figures, and reads them back from there.
"""

import hashlib
import json
import re
import shlex
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import cast

import tomlkit
from pydantic import ValidationError

from wagerlab.betting.files import from_toml, to_toml
from wagerlab.betting.files.problems import SYSTEM_FILE
from wagerlab.betting.links import Link, read_link
from wagerlab.core.errors import InputError
from wagerlab.core.files import decode
from wagerlab.core.messages import COMMAND_LINE
from wagerlab.core.toml.plain import Data
from wagerlab.core.toml.syntax import parse
from wagerlab.games import files as game_files
from wagerlab.games.files.layouts import PayTable
from wagerlab.games.house import as_rules, typed
from wagerlab.games.registry import game_key, read_setup
from wagerlab.questions.recipe import chosen
from wagerlab.workbench.drafts import Draft, to_draft
from wagerlab.workbench.games import house_options
from wagerlab.workbench.mistakes import MENUS
from wagerlab.workbench.pay_tables import PayTableDraft
from wagerlab.workbench.requests import (
    SESSION_OPTIONS,
    Body,
    FileToOpen,
    FileToWrite,
    LinkToOpen,
    WithGame,
    Work,
)
from wagerlab.workbench.rewriting import in_order, rewritten

SEED = 1  # of every simulation, so that its figures move with an edit and not with luck

_CHECKOUT = Path(__file__).parents[3]
_IN_A_CHECKOUT = (_CHECKOUT / "run").is_file() and (_CHECKOUT / "examples").is_dir()
_EXAMPLES = (_CHECKOUT if _IN_A_CHECKOUT else Path(__file__).parent) / "examples"  # a wheel has its own
_HOUSE = COMMAND_LINE.option("house", "")
_SIMPLEST_FIRST = dict.fromkeys([*game_files.BUILT_IN, *MENUS["game"]])  # to try a file's bets on
_PROGRAM, _WORDS = r"(?:wagerlab|\./run)", r"(?P<words>[^\r\n]*)"
_ABOVE = r"\s*(?:```\w*\s*)?(?:#.*\n\s*)*?"  # the fence of a pasted text, and other comments
_FIRST_LINE = re.compile(rf"\A(?P<before>{_ABOVE})# {_PROGRAM} analyze {_WORDS}\r?\n?")
_TRY_IT = re.compile(rf"# Try it: {_PROGRAM} \w+ {_WORDS}")


@dataclass(frozen=True)
class OpenedFile:
    """A file's draft and its text, any `options` of its command, and the `game` that it suits.

    `unused` has the parts of that command which the page cannot take.
    """

    draft: object
    text: str
    options: dict[str, str] | None
    game: str | PayTableDraft | None
    unused: list[str]


@dataclass(frozen=True)
class OpenedGame:
    """What a game file states: a pay table or a built-in game, with any house rules among the `options`."""

    game: str | PayTableDraft
    options: dict[str, str]


@dataclass(frozen=True)
class WrittenFile:
    """A file to download."""

    name: str
    text: str


@dataclass(frozen=True)
class Example(OpenedFile):
    """An example file, with its name and what its opening comment says `about` it."""

    name: str
    about: str


def opened(file: FileToOpen, send: object) -> OpenedFile | OpenedGame:
    """Return what an uploaded file holds. A system is read for the first game that has its bets."""
    if file.name.lower().endswith(".py"):
        raise InputError(
            "The workbench never runs Python. Analyse this file on the command line.",
            "file",
            code="python-file",
        )
    text = decode(file.content)
    if (data := parse(text, SYSTEM_FILE).data).keys() & {"results", "base"}:
        return _stated_game(game_files.from_toml(text), data)
    command = _FIRST_LINE.match(text)
    given = _given(command)
    named, refusals = _game_in(given) or given.get("game"), []
    first = [named] if named in MENUS["game"] else [None] if command and not named else []
    for game in (*first, file.game, None, *_SIMPLEST_FIRST):
        try:
            on = WithGame(game=game)
            draft = to_draft(from_toml(text, on.found_game.layout), on.found_game.layout)
        except InputError as error:
            refusals.append(error)
            continue
        is_its_game = named == (written_game(on).name if isinstance(game, PayTableDraft) else game)
        taken = {*SESSION_OPTIONS, "seed", "sessions", *["game", "house"] * is_its_game}
        unused = [COMMAND_LINE.option(name, value) for name, value in given.items() if name not in taken]
        return OpenedFile(draft, text, command and _options(given), game, unused)
    raise refusals[0]


def _stated_game(game: game_files.Stated, data: Data) -> OpenedGame:
    pace = {"pace": f"{game.pace:g}"} if game.pace else {}
    if base := game.base:
        return OpenedGame(base.name, house_options(base.name, base.house) | pace)
    if not isinstance(game.layout, PayTable):
        text = "The workbench plays no changed wheels. Use this one on the command line."
        raise InputError(text, "file", code="changed-wheel")
    try:
        return OpenedGame(PayTableDraft.of(data), pace)
    except ValidationError:
        text = "This pay table is too large for the page. Use it on the command line."
        raise InputError(text, "file", code="pay-table-too-large") from None


def shared(work: Work, send: object) -> str:
    """Return the part of a link from its #, for a system and a set-up that can be played."""
    work.one_visit()
    game = work.game.to_data() if isinstance(work.game, PayTableDraft) else work.game
    house = ",".join(f"{rule}={typed(value)}" for rule, value in work.found_game.house)
    return Link(work.stated(), work.keywords() | ({"house": house} if house else {}), game).fragment()


def opened_link(asked: LinkToOpen, send: object) -> dict[str, object]:
    """Return what a link holds, as the page keeps a system."""
    system, given, stated = read_link(asked.link)
    own = _stated_game(game_files.from_data(stated), stated) if isinstance(stated, dict) else None
    game = own.game if own else cast(str | None, stated)
    options = (own.options if own else {}) | _options(
        {**given, "game": game if isinstance(game, str) else ""}
    )
    if isinstance(system, str):
        return {"builtIn": Work(system=system).stated(), "options": options, "game": game}
    draft = to_draft(system, WithGame(game=game).found_game.layout)
    unnamed = {key: value for key, value in draft.items() if key != "name"}
    if Draft.model_validate(unnamed).title() == draft.get("name"):  # it would be untrue after an edit
        draft = unnamed
    return {"draft": draft, "options": options, "game": game}


def examples(asked: Body, send: object) -> list[Example]:
    """Return the example files, each with the game and the options that it suggests."""
    found = []
    for path in sorted(_EXAMPLES.rglob("*.toml")):
        text = path.read_text("utf-8")
        given = _given(_TRY_IT.search(text))
        if not (game := _game_in(given)) and path.parent != _EXAMPLES:  # a game file
            continue
        layout = WithGame(game=game).found_game.layout
        data = from_toml(text, layout)
        comment = re.match(r"(?:#(?! Try it).*\n)*", text)
        about = " ".join(re.sub("(?m)^#", "", comment[0] if comment else "").split())
        name, about = data.get("name", path.stem), about or data.get("description", "")
        found.append(Example(to_draft(data, layout), text, _options(given), game, [], name, about))
    return found


def written(work: FileToWrite, send: object) -> WrittenFile:
    """Return a draft's system file, which opens with the command that analyses it."""
    if not isinstance(work.system, Draft):
        raise InputError(
            "This built-in has no system file: the command line knows it by name.", "system", code="built-in"
        )
    command, data, layout = command_line(work, {"seed": SEED}), work.system.to_data(), work.found_game.layout
    body = rewritten(_FIRST_LINE.sub(r"\g<before>", work.text), data, layout) if work.text else to_toml(data)
    return WrittenFile(_system_word(work), f"# {command}\n{body}")


def written_game(work: WithGame) -> WrittenFile:
    """Return the game file of a pay table of one's own."""
    if not isinstance(work.game, PayTableDraft):
        raise InputError("This game is built in: the command line knows it by name.", "game", code="built-in")
    title, data = work.found_game.words.title, work.game.to_data()
    bets = {bet: tomlkit.inline_table() for bet in data["bets"]}
    for bet, odds in bets.items():
        odds.update(data["bets"][bet])
    return WrittenFile(_file_name(title, data), tomlkit.dumps({**data, "bets": bets}))


def command_line(work: Work, more: Mapping[str, object]) -> str:
    """Return the command that gives the same figures."""
    program = "./run" if _IN_A_CHECKOUT else "wagerlab"
    words = [program, "analyze", _system_word(work), *_flags(work, more)]
    return re.sub(r"[\x00-\x1f\x7f]", " ", shlex.join(words))


def _system_word(work: Work) -> str:
    """Return a built-in's name, or that of a draft's file, which holds the set-up as well as the system."""
    if isinstance(work.system, str):
        return work.system
    system = in_order(work.system.to_data())  # the same once it is reopened
    return _file_name(work.found_system.name, [system, _flags(work, {})])


def _flags(work: Work, more: Mapping[str, object]) -> list[str]:
    game = work.found_game
    options = chosen({**game.shown(read_setup(game, work.keywords())), **more}, game)
    if isinstance(work.game, PayTableDraft):
        options["game"] = written_game(work).name
    house = [
        (_HOUSE, f"{rule}={typed(value)}") for rule, value in as_rules(options.pop("house", None)).items()
    ]
    given = [(COMMAND_LINE.option(name, ""), value) for name, value in options.items() if value] + house
    return [word for name, value in given for word in ((name,) if value is True else (name, str(value)))]


def _given(command: re.Match[str] | None) -> dict[str, str]:
    """Return the value of each option in a command by its keyword. That of a switch is "true".

    The values of `--house`, which may be repeated, are joined.
    """
    try:
        words = shlex.split(re.sub(r"(--[a-z-]+)=", r"\1 ", command["words"])) if command else []
    except ValueError:
        text = "The command at the top has a quote that is never closed."
        raise InputError(text, "file", code="open-quote") from None
    given = {
        word[2:].replace("-", "_"): "true" if value.startswith("--") else value
        for word, value in pairwise([*words, "--"])
        if word.startswith("--")
    }
    house = ",".join(value for word, value in pairwise(words) if word == _HOUSE)
    return given | ({"house": house} if house else {})


def _game_in(given: Mapping[str, str]) -> str | None:
    """Return the built-in game that a command names, if the page has it."""
    return game if (game := game_key(given.get("game", ""))) in MENUS["game"] else None


def _options(given: Mapping[str, str]) -> dict[str, str]:
    """Return those of a command's or a link's options that the page has, as it holds them."""
    house = house_options(game, given.get("house")) if (game := _game_in(given)) else {}
    return {name: value for name, value in given.items() if name in SESSION_OPTIONS} | house


def _file_name(title: str, content: object) -> str:
    """Return a name that changes with the content, since a browser renames a second file of one name."""
    letters = unicodedata.normalize("NFKD", title.lower()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", letters.replace("'", "")))[:60]
    mark = hashlib.sha256(json.dumps(content).encode()).hexdigest()[:6]
    return f"{stem or 'system'}-{mark}.toml"
